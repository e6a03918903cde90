//! `CUDA_VISIBLE_DEVICES`, by which a scheduler or a user says which cards a job may take.
//!
//! Graphics drivers ignore it and list cards in an order of their own, so its entries are matched here by PCI address.

use std::{env, fmt, fs};

use wgpu::{Backend, DeviceType};

const NVIDIA: u32 = 0x10de;

/// An adapter, as the system lists it.
pub(super) struct Listed {
    pub name: String,
    pub kind: DeviceType,
    /// A card is listed once for each driver interface that it has.
    pub backend: Backend,
    pub vendor: u32,
    /// Its PCI address, or nothing.
    pub bus: String,
}

pub(super) struct Visible {
    list: String,
    /// Whether numbers go by PCI address. Otherwise faster models come first, as only CUDA can judge.
    is_in_bus_order: bool,
    /// The UUID of the card at a PCI address.
    uuid: fn(&str) -> Option<String>,
}

impl Visible {
    pub fn from_environment() -> Option<Self> {
        Some(Self {
            list: env::var_os("CUDA_VISIBLE_DEVICES")?.to_string_lossy().into(),
            is_in_bus_order: env::var_os("CUDA_DEVICE_ORDER").is_some_and(|order| order == "PCI_BUS_ID"),
            uuid: uuid_from_driver,
        })
    }

    #[cfg(test)]
    pub fn listing(list: &str) -> Self {
        Self { list: list.into(), is_in_bus_order: false, uuid: |bus| Some(format!("GPU-a{bus}")) }
    }

    /// The places in `found` of the cards that it names, in its order, and then of software adapters. `None` if
    /// there is no telling which card it names first.
    pub fn places(&self, found: &[Listed]) -> Option<Vec<usize>> {
        let (software, mut cards): (Vec<_>, Vec<_>) =
            (0..found.len()).partition(|&place| found[place].kind == DeviceType::Cpu);
        // Where there is none of NVIDIA's, it is meant for other cards.
        if cards.iter().any(|&place| found[place].vendor == NVIDIA) {
            cards.retain(|&place| found[place].vendor == NVIDIA);
        }
        let backend = cards.first().map(|&place| found[place].backend);
        cards.retain(|&place| Some(found[place].backend) == backend);
        cards.sort_by_key(|&place| &found[place].bus);

        // As in CUDA, the list ends at the first entry that names no card.
        let mut named = Vec::new();
        for entry in self.list.split(',').filter(|_| !cards.is_empty()) {
            match self.card(entry.trim(), &Vec::from_iter(cards.iter().map(|&place| &found[place]))) {
                Some(Some(index)) => named.push(cards[index]),
                None if named.is_empty() => return None,
                _ => break,
            }
        }
        Some([named, software].concat())
    }

    /// Which of `cards`, if any, an entry names. `None` if there is no telling.
    fn card(&self, entry: &str, cards: &[&Listed]) -> Option<Option<usize>> {
        // Of the other interfaces, DirectX gives twins one address and Metal gives none.
        let has_address =
            |card: &&Listed| card.vendor == NVIDIA && card.backend == Backend::Vulkan && !card.bus.is_empty();
        if entry.starts_with("MIG-") {
            return None;
        }
        if entry.starts_with("GPU-") {
            let uuids = cards.iter().map(|card| (self.uuid)(&card.bus).filter(|_| has_address(card)));
            let uuids: Vec<_> = uuids.collect::<Option<_>>()?;
            let matches = Vec::from_iter((0..cards.len()).filter(|&index| uuids[index].starts_with(entry)));
            return Some(matches.first().copied().filter(|_| matches.len() == 1));
        }
        let Some(index) = entry.parse().ok().filter(|&index: &usize| index < cards.len()) else {
            return Some(None);
        };
        let are_alike = cards.iter().all(|card| card.name == cards[0].name);
        let is_in_order =
            cards.len() == 1 || cards.iter().all(has_address) && (self.is_in_bus_order || are_alike);
        is_in_order.then_some(Some(index))
    }
}

impl fmt::Display for Visible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CUDA_VISIBLE_DEVICES={:?}", self.list)
    }
}

/// Only Linux's driver tells.
fn uuid_from_driver(bus: &str) -> Option<String> {
    let facts = fs::read_to_string(format!("/proc/driver/nvidia/gpus/{bus}/information")).ok()?;
    let uuid = facts.lines().find_map(|line| line.strip_prefix("GPU UUID:"))?.trim();
    // It shows question marks until the card has been used.
    (!uuid.contains('?')).then(|| uuid.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(name: &str, vendor: u32, bus: &str) -> Listed {
        let kind = if name == "soft" { DeviceType::Cpu } else { DeviceType::DiscreteGpu };
        Listed { name: name.into(), kind, backend: Backend::Vulkan, vendor, bus: bus.into() }
    }

    #[test]
    fn numbers_go_by_address_and_end_at_one_that_is_wrong() {
        let found =
            [card("other", 1, "01"), card("A", NVIDIA, "c1"), card("soft", 0, ""), card("A", NVIDIA, "41")];
        for (list, places) in [
            ("0", &[3, 2][..]),
            ("1, 0", &[1, 3, 2]),
            ("1,-1,0", &[1, 2]),
            ("GPU-ac", &[1, 2]),
            ("GPU-a", &[2]),
            ("2", &[2]),
            ("", &[2]),
            ("NoDevFiles", &[2]),
        ] {
            assert_eq!(Visible::listing(list).places(&found).unwrap(), places, "{list}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        let unlike = [card("A", NVIDIA, "c1"), card("B", NVIDIA, "41")];
        assert_eq!(Visible::listing("0").places(&unlike), None);
        assert_eq!(Visible { is_in_bus_order: true, ..Visible::listing("0") }.places(&unlike), Some(vec![1]));
        assert_eq!(Visible::listing("MIG-GPU-a41/1/2").places(&unlike), None);
        assert_eq!(Visible { uuid: |_| None, ..Visible::listing("GPU-a41") }.places(&unlike), None);
        assert_eq!(Visible::listing("0").places(&[card("A", NVIDIA, ""), card("A", NVIDIA, "")]), None);
        assert_eq!(Visible::listing("0").places(&[card("A", 1, "01"), card("A", 1, "02")]), None);
        // A lone card is card 0, through however many interfaces.
        let lone = [card("A", 1, ""), Listed { backend: Backend::Dx12, ..card("A", 1, "") }];
        assert_eq!(Visible::listing("0").places(&lone), Some(vec![0]));
    }
}
