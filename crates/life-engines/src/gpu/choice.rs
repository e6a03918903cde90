//! Which of the system's graphics adapters to use.

use life_model::error::{Error, Result};
use wgpu::DeviceType;

use super::visible::{Listed, Visible};

/// The place of an adapter of the first of `kinds` that has one. It must be at `index` if that is given, and
/// otherwise its name must contain `name`, and a card must be `visible`.
pub(super) fn choose(
    found: &[Listed],
    index: Option<usize>,
    name: &str,
    visible: Option<&Visible>,
    kinds: &[DeviceType],
) -> Result<usize> {
    let entry =
        |(place, Listed { name, backend, .. }): (usize, &Listed)| format!("{place} is {name} on {backend:?}");
    let listing = || Vec::from_iter(found.iter().enumerate().map(entry)).join("; ");
    let visible = visible.filter(|_| index.is_none());
    let places = match visible {
        None => Vec::from_iter(0..found.len()),
        Some(visible) => visible.places(found).ok_or_else(|| {
            Error::unsupported(format!(
                "cannot tell which graphics adapter {visible} means, so choose one by its number: {}",
                listing()
            ))
        })?,
    };
    let is_wanted = |place: usize| match index {
        Some(index) => place == index,
        None => found[place].name.to_lowercase().contains(&name.to_lowercase()),
    };
    let of_kind = |&kind| places.iter().copied().find(|&place| found[place].kind == kind && is_wanted(place));
    kinds.iter().find_map(of_kind).ok_or_else(|| {
        let wanted = match index {
            Some(index) => format!(" number {index}"),
            None if name.is_empty() => String::new(),
            None => format!(" whose name contains {name:?}"),
        };
        let allowed = visible.map(|visible| format!(" under {visible}")).unwrap_or_default();
        let others = match found {
            [] => " with a Vulkan, Metal or DirectX 12 driver".into(),
            _ => format!("; {}", listing()),
        };
        Error::unsupported(format!(
            "found no graphics adapter{wanted}{allowed}{others}; the dense engine runs the same grids on the processor"
        ))
    })
}

#[cfg(test)]
mod tests {
    use wgpu::Backend;
    use wgpu::DeviceType::{Cpu, DiscreteGpu};

    use super::*;

    #[test]
    fn an_index_wins_over_a_name_and_tells_twins_apart() {
        let found = [("soft", Cpu), ("Twin", DiscreteGpu), ("Twin", DiscreteGpu)].map(|(name, kind)| {
            Listed { name: name.into(), kind, backend: Backend::Vulkan, vendor: 0, bus: String::new() }
        });
        let chosen = |index, name| choose(&found, index, name, None, &[DiscreteGpu, Cpu]);
        assert_eq!([chosen(None, ""), chosen(None, "SOF"), chosen(Some(2), "soft")], [1, 0, 2].map(Ok));
        assert!(choose(&found, Some(0), "", None, &[DiscreteGpu]).is_err());
        let refusal = chosen(Some(3), "").unwrap_err().to_string();
        assert!(
            refusal.contains("number 3; 0 is soft on Vulkan; 1 is Twin on Vulkan; 2 is Twin"),
            "{refusal}"
        );

        let under = |list, index, kinds| choose(&found, index, "", Some(&Visible::listing(list)), kinds);
        assert_eq!(under("", None, &[DiscreteGpu, Cpu]), Ok(0));
        assert!(under("", None, &[DiscreteGpu]).unwrap_err().to_string().contains("CUDA_VISIBLE_DEVICES"));
        assert!(under("1", None, &[DiscreteGpu, Cpu]).unwrap_err().to_string().contains("cannot tell"));
        assert_eq!(under("", Some(2), &[DiscreteGpu]), Ok(2));
    }
}
