//! Which addresses may use the text protocol. It has no handshake, so a sender may be forged.

use std::net::IpAddr;

use botliga_games::SetupError;
use botliga_games::text::quoted;
use ipnet::IpNet;

const LOOPBACK: &[&str] = &["127.0.0.0/8", "::1/128"];
const PRIVATE: &[&str] =
    &["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "fc00::/7", "fe80::/10"];
const ALL: &[&str] = &["0.0.0.0/0", "::/0"];

#[derive(Clone, Debug)]
pub struct TextAccess(Vec<IpNet>);

impl TextAccess {
    /// Reads the value of `tos_allow`.
    pub fn parse(list: &str) -> Result<Self, SetupError> {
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
                networks.push(network.map_err(|_| SetupError::Setting {
                    key: "tos_allow",
                    problem: format!(
                        "must list none, loopback, private, all, addresses or networks such as \
                         10.1.0.0/16, not {}",
                        quoted(text)
                    ),
                })?);
            }
        }
        Ok(Self(networks))
    }

    pub fn allows(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_addresses_and_networks_can_be_mixed() {
        let allows =
            |list, address: &str| TextAccess::parse(list).unwrap().allows(address.parse().unwrap());
        assert!(allows("private", "::ffff:192.168.1.9") && allows("private", "::1"));
        assert!(!allows("private", "203.0.113.9") && !allows("loopback", "10.0.0.1"));
        assert!(
            allows("Loopback, 203.0.113.0/24", "203.0.113.9")
                && allows("2001:db8::1", "2001:db8::1")
        );
        assert!(!allows("none", "127.0.0.1") && allows("all", "203.0.113.9"));
        assert!(TextAccess::parse("lan").is_err());
    }
}
