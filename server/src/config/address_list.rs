//! A list of addresses and networks, as a setting gives it.

use std::net::IpAddr;

use botliga_games::text::quoted;
use ipnet::IpNet;

const LOOPBACK: &[&str] = &["127.0.0.0/8", "::1/128"];
const PRIVATE: &[&str] =
    &["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "fc00::/7", "fe80::/10"];
const ALL: &[&str] = &["0.0.0.0/0", "::/0"];

/// The addresses that are allowed to do something.
#[derive(Clone, Debug)]
pub struct AddressList {
    /// The list as it was written.
    pub(super) text: String,
    networks: Vec<IpNet>,
}

impl AddressList {
    pub(super) fn nobody() -> Self {
        Self { text: "none".to_owned(), networks: Vec::new() }
    }

    pub(super) fn private() -> Self {
        Self::parse("private").expect("our own networks are valid")
    }

    /// The error says what the setting must be.
    pub(super) fn parse(list: &str) -> Result<Self, String> {
        let mut networks = Vec::new();
        for word in list.to_lowercase().split([',', ' ']).filter(|word| !word.is_empty()) {
            let spelled_out = match word {
                "none" => Vec::new(),
                "loopback" => LOOPBACK.to_vec(),
                "private" => [LOOPBACK, PRIVATE].concat(),
                "all" => ALL.to_vec(),
                other => vec![other],
            };
            for text in spelled_out {
                let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
                networks.push(network.map_err(|_| {
                    format!(
                        "must list none, loopback, private, all, addresses or networks such as \
                         10.1.0.0/16, not {}",
                        quoted(text)
                    )
                })?);
            }
        }
        Ok(Self { text: list.to_owned(), networks })
    }

    /// Whether `address` is on the list.
    pub fn allows(&self, address: IpAddr) -> bool {
        self.networks.iter().any(|network| network.contains(&address.to_canonical()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_addresses_and_networks_can_be_mixed() {
        let allows = |list, address: &str| {
            AddressList::parse(list).unwrap().allows(address.parse().unwrap())
        };
        assert!(allows("private", "::ffff:192.168.1.9") && allows("private", "::1"));
        assert!(!allows("private", "203.0.113.9") && !allows("loopback", "10.0.0.1"));
        assert!(
            allows("Loopback, 203.0.113.0/24", "203.0.113.9")
                && allows("2001:db8::1", "2001:db8::1")
        );
        assert!(!allows("none", "127.0.0.1") && allows("all", "203.0.113.9"));
        assert!(AddressList::parse("lan").is_err());
    }
}
