//! Addresses that do not name a host on the public internet (IANA's special-purpose registries).

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::{Ipv4Net, Ipv6Net};

const fn v4(a: u8, b: u8, c: u8, prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(a, b, c, 0), prefix)
}

const fn v6(a: u16, b: u16, prefix: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(a, b, 0, 0, 0, 0, 0, 0), prefix)
}

const SPECIAL_V4: [Ipv4Net; 18] = [
    v4(0, 0, 0, 8),       // this network
    v4(10, 0, 0, 8),      // private
    v4(100, 64, 0, 10),   // carrier-grade NAT
    v4(127, 0, 0, 8),     // loopback
    v4(169, 254, 0, 16),  // link-local, where clouds keep their metadata
    v4(172, 16, 0, 12),   // private
    v4(192, 0, 0, 24),    // protocol assignments
    v4(192, 0, 2, 24),    // documentation
    v4(192, 31, 196, 24), // AS112
    v4(192, 52, 193, 24), // multicast tunnels
    v4(192, 88, 99, 24),  // 6to4 relays
    v4(192, 168, 0, 16),  // private
    v4(192, 175, 48, 24), // AS112
    v4(198, 18, 0, 15),   // benchmarks
    v4(198, 51, 100, 24), // documentation
    v4(203, 0, 113, 24),  // documentation
    v4(224, 0, 0, 3),     // multicast, reserved and broadcast
    // Azure's host agent, which has a public number and is reached only from inside.
    Ipv4Net::new_assert(Ipv4Addr::new(168, 63, 129, 16), 32),
];

/// Outside it lie loopback, IPv4-mapped, unique-local, link-local and multicast addresses.
const GLOBAL_UNICAST: Ipv6Net = v6(0x2000, 0, 3);

const SPECIAL_V6: [Ipv6Net; 5] = [
    v6(0x2001, 0, 23),     // protocol assignments, Teredo among them
    v6(0x2001, 0xdb8, 32), // documentation
    v6(0x2002, 0, 16),     // 6to4
    v6(0x3fff, 0, 20),     // documentation
    Ipv6Net::new_assert(Ipv6Addr::new(0x2620, 0x4f, 0x8000, 0, 0, 0, 0, 0), 48), // AS112
];

/// How an IPv6-only network reaches IPv4 hosts (RFC 6052), so the host inside it decides.
const NAT64: Ipv6Net = v6(0x64, 0xff9b, 96);

pub(super) fn is_special_use(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => SPECIAL_V4.iter().any(|net| net.contains(&v4)),
        IpAddr::V6(v6) if NAT64.contains(&v6) => {
            let [.., a, b, c, d] = v6.octets();
            is_special_use([a, b, c, d].into())
        }
        IpAddr::V6(v6) => {
            !GLOBAL_UNICAST.contains(&v6) || SPECIAL_V6.iter().any(|net| net.contains(&v6))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(addresses: &str, expected: bool) {
        for address in addresses.split_whitespace() {
            let special = is_special_use(address.parse().unwrap());
            assert_eq!(special, expected, "{address}");
        }
    }

    #[test]
    fn private_and_reserved_addresses_are_special() {
        check(
            "0.0.0.0 0.1.2.3 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.9.9.9
             168.63.129.16 169.254.169.254 172.16.0.0 172.31.255.255 192.0.0.192 192.0.2.1
             192.88.99.1 192.168.1.1 198.19.0.1 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1
             255.255.255.255 :: ::1 100::1 2001:db8::1 3fff::1 5f00::1 fc00::1 fd00:ec2::254
             fe80::1 fec0::1 ff02::1",
            true,
        );
    }

    #[test]
    fn wrapping_an_ipv4_address_in_ipv6_does_not_hide_it() {
        check(
            "::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:0:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1
             64:ff9b::169.254.169.254 64:ff9b:1::8.8.8.8 2002:a00:1:: 2002:7f00:1::
             2001:0:4136:e378:8000:63bf:f5ff:fffe",
            true,
        );
    }

    #[test]
    fn public_addresses_next_to_special_ranges_are_not() {
        check(
            "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0
             172.15.255.255 172.32.0.0 192.169.0.0 198.20.0.0 223.255.255.255 2001:200::1
             2003::1 2606:4700::1111 64:ff9b::8.8.8.8",
            false,
        );
    }
}
