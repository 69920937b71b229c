//! The addresses at which a phone could reach this computer.

use std::net::{IpAddr, Ipv4Addr};

/// One of this computer's networks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interface {
    pub name: String,
    pub address: IpAddr,
}

impl Interface {
    /// The network that only this computer is on.
    pub fn loopback() -> Self {
        Self {
            name: "this computer only".to_owned(),
            address: Ipv4Addr::LOCALHOST.into(),
        }
    }
}

/// The private networks, likeliest to be the room's Wi-Fi first, and then the loopback. A public
/// address is never offered.
pub fn interfaces() -> Vec<Interface> {
    let mut found = if_addrs::get_if_addrs().unwrap_or_default();
    found.retain(|it| matches!(it.ip(), IpAddr::V4(address) if address.is_private()));
    // Homes use 192.168 and offices 10. Containers and virtual machines mostly have 172.
    found.sort_by_key(|it| match it.ip() {
        IpAddr::V4(address) if address.octets()[0] == 192 => 0,
        IpAddr::V4(address) if address.octets()[0] == 10 => 1,
        _ => 2,
    });
    let private = found.into_iter().map(|it| Interface {
        address: it.ip(),
        name: it.name,
    });
    private.chain([Interface::loopback()]).collect()
}
