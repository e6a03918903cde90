//! Which of the system's graphics adapters to use.

use wgpu::{Backend, DeviceType};

use crate::error::{Error, Result};

pub(super) struct Listed {
    pub name: String,
    pub kind: DeviceType,
    /// A card is listed once for each driver interface that it has.
    pub backend: Backend,
}

/// The place of an adapter of the first of `kinds` that has one. It must be at `index` if that is given, and
/// otherwise its name must contain `name`.
pub(super) fn choose(
    found: &[Listed],
    index: Option<usize>,
    name: &str,
    kinds: &[DeviceType],
) -> Result<usize> {
    let is_wanted = |place: usize| match index {
        Some(index) => place == index,
        None => found[place].name.to_lowercase().contains(&name.to_lowercase()),
    };
    let of_kind = |&kind| (0..found.len()).find(|&place| found[place].kind == kind && is_wanted(place));
    kinds.iter().find_map(of_kind).ok_or_else(|| {
        let wanted = match index {
            Some(index) => format!(" number {index}"),
            None if name.is_empty() => String::new(),
            None => format!(" whose name contains {name:?}"),
        };
        let entry = |(place, Listed { name, backend, .. }): (usize, &Listed)| {
            format!("{place} is {name} on {backend:?}")
        };
        let others = match found {
            [] => " with a Vulkan, Metal or DirectX 12 driver".into(),
            _ => format!("; {}", Vec::from_iter(found.iter().enumerate().map(entry)).join("; ")),
        };
        Error::unsupported(format!(
            "found no graphics adapter{wanted}{others}; the dense engine runs the same grids on the processor"
        ))
    })
}

#[cfg(test)]
mod tests {
    use wgpu::DeviceType::{Cpu, DiscreteGpu};

    use super::*;

    #[test]
    fn an_index_wins_over_a_name_and_tells_twins_apart() {
        let found = [("soft", Cpu), ("Twin", DiscreteGpu), ("Twin", DiscreteGpu)]
            .map(|(name, kind)| Listed { name: name.into(), kind, backend: Backend::Vulkan });
        let chosen = |index, name| choose(&found, index, name, &[DiscreteGpu, Cpu]);
        assert_eq!([chosen(None, ""), chosen(None, "SOF"), chosen(Some(2), "soft")], [1, 0, 2].map(Ok));
        assert!(choose(&found, Some(0), "", &[DiscreteGpu]).is_err());
        let refusal = chosen(Some(3), "").unwrap_err().to_string();
        assert!(
            refusal.contains("number 3; 0 is soft on Vulkan; 1 is Twin on Vulkan; 2 is Twin"),
            "{refusal}"
        );
    }
}
