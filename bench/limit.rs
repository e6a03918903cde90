//! Measures how many vector logic operations one core can issue in a second, which no Life program
//! built on them can exceed. Prints the rate in bits a second for each instruction set, as JSON.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::asm;
    use std::time::Instant;

    /// A few milliseconds' worth. The best of many such tries is the rate of a core that has no neighbour at work.
    const ROUNDS: u64 = 1_000_000;
    const TRIES: usize = 100;
    /// Twelve independent chains, four times over, hide each operation's latency and the loop's cost.
    const OPERATIONS: f64 = 48.0;

    macro_rules! logic_loop {
        ($instruction:literal) => {
            // SAFETY: the caller has checked for the instruction, and the loop touches only its counter
            // and vector registers, which the calling convention lets it clobber.
            unsafe {
                asm!(
                    "2:", ".rept 4", ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11", $instruction, ".endr", ".endr",
                    "dec rax", "jnz 2b", "vzeroupper",
                    inout("rax") ROUNDS => _, clobber_abi("sysv64"), options(nomem, nostack),
                )
            }
        };
    }

    fn bits_a_second(width: f64, run: impl Fn()) -> f64 {
        let rate = |_| {
            let start = Instant::now();
            run();
            ROUNDS as f64 * OPERATIONS * width / start.elapsed().as_secs_f64()
        };
        (0..TRIES).map(rate).fold(0.0, f64::max)
    }

    pub fn rates() -> Vec<(&'static str, f64)> {
        let mut rates = Vec::new();
        if is_x86_feature_detected!("avx2") {
            rates.push(("avx2", bits_a_second(256.0, || logic_loop!("vpxor ymm\\n, ymm\\n, ymm15"))));
        }
        if is_x86_feature_detected!("avx512f") {
            rates.push((
                "avx512",
                bits_a_second(512.0, || logic_loop!("vpternlogq zmm\\n, zmm14, zmm15, 0x96")),
            ));
        }
        rates
    }
}

fn main() {
    #[cfg(target_arch = "x86_64")]
    let rates = x86::rates();
    #[cfg(not(target_arch = "x86_64"))]
    let rates: [(&str, f64); 0] = [];
    let entries: Vec<_> = rates.iter().map(|(name, rate)| format!("\"{name}\": {rate}")).collect();
    println!("{{{}}}", entries.join(", "));
}
