//! The address of a server's page, such as `https://example.org/arena`.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

/// An `http://` or `https://` address. It prints with no `/` at its end, and holds no character
/// that a page or a shell would take for more than text, except the brackets of IPv6.
#[derive(Clone, Debug, PartialEq)]
pub struct WebAddress {
    pub is_encrypted: bool,
    /// A name in lower case, or an IP address with no brackets.
    pub host: String,
    pub port: u16,
    /// Empty, or a path such as `/arena`, under which a proxy shows the server.
    pub prefix: String,
}

/// What is wrong with an address.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum WebAddressError {
    #[error("it must begin with https:// or http://")]
    Scheme,
    #[error("its host must be an IP address, or a name of ASCII letters, digits, dots and dashes")]
    Host,
    #[error("its port must be a number from 1 to 65535")]
    Port,
    #[error("its path may hold only ASCII letters, digits and the characters / - . _ ~ %")]
    Path,
}

impl WebAddress {
    /// Whether `text` is meant as such an address, and not as `HOST:PORT`.
    pub fn is_meant_by(text: &str) -> bool {
        text.contains("://")
    }

    /// The address without its path, as a browser writes it in the header `Origin`.
    pub fn origin(&self) -> String {
        let scheme = if self.is_encrypted { "https" } else { "http" };
        let host = self.bracketed_host();
        match self.port == usual_port(self.is_encrypted) {
            true => format!("{scheme}://{host}"),
            false => format!("{scheme}://{host}:{}", self.port),
        }
    }

    /// What to give `--server`. That is `HOST:PORT`, for UDP, where the address looks like a plain
    /// server's own. Any other address may be a proxy's, which passes on no UDP.
    pub fn for_programs(&self, has_udp: bool) -> String {
        let is_direct =
            !self.is_encrypted && self.prefix.is_empty() && self.port != usual_port(false);
        match has_udp && is_direct {
            true => format!("{}:{}", self.bracketed_host(), self.port),
            false => self.to_string(),
        }
    }

    fn bracketed_host(&self) -> String {
        if self.host.contains(':') { format!("[{}]", self.host) } else { self.host.clone() }
    }
}

impl FromStr for WebAddress {
    type Err = WebAddressError;

    /// It takes any link to the page, and leaves out what follows `?` or `#`.
    fn from_str(text: &str) -> Result<Self, WebAddressError> {
        let (scheme, rest) = text.trim().split_once("://").ok_or(WebAddressError::Scheme)?;
        let is_encrypted = match scheme.to_ascii_lowercase().as_str() {
            "https" => true,
            "http" => false,
            _ => return Err(WebAddressError::Scheme),
        };
        let rest = rest.split(['?', '#']).next().unwrap_or_default();
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (host, port) = match authority.rsplit_once(':').filter(|_| !authority.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok().filter(|port| *port != 0)),
            None => (authority, Some(usual_port(is_encrypted))),
        };
        let has_user = authority.contains('@');
        let host = read_host(host).filter(|_| !has_user).ok_or(WebAddressError::Host)?;
        let prefix = path.trim_end_matches("/index.html").trim_end_matches('/');
        if !has_only(prefix, "/-._~%") {
            return Err(WebAddressError::Path);
        }
        let port = port.ok_or(WebAddressError::Port)?;
        Ok(Self { is_encrypted, host, port, prefix: prefix.to_owned() })
    }
}

impl fmt::Display for WebAddress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.origin(), self.prefix)
    }
}

fn usual_port(is_encrypted: bool) -> u16 {
    if is_encrypted { 443 } else { 80 }
}

fn read_host(text: &str) -> Option<String> {
    match text.strip_prefix('[') {
        Some(rest) => Some(rest.strip_suffix(']')?.parse::<Ipv6Addr>().ok()?.to_string()),
        None => (!text.is_empty() && has_only(text, "-._")).then(|| text.to_ascii_lowercase()),
    }
}

fn has_only(text: &str, punctuation: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphanumeric() || punctuation.contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> WebAddress {
        text.parse().unwrap()
    }

    #[test]
    fn any_link_to_the_page_gives_the_same_address() {
        for link in [
            "https://example.org/arena",
            " HTTPS://Example.org:443/arena/ ",
            "https://example.org/arena/index.html?from=mail#token=9ab1",
        ] {
            assert_eq!(read(link).to_string(), "https://example.org/arena");
        }
        assert_eq!(read("http://[::1]:7777/#league").to_string(), "http://[::1]:7777");
        assert_eq!((read("https://[::1]").host.as_str(), read("https://[::1]").port), ("::1", 443));
    }

    #[test]
    fn the_wrong_part_of_an_address_is_named() {
        for (text, error) in [
            ("example.org", WebAddressError::Scheme),
            ("ftp://example.org", WebAddressError::Scheme),
            ("https://", WebAddressError::Host),
            ("https://ada:secret@example.org", WebAddressError::Host),
            ("https://example.org:99999", WebAddressError::Port),
            ("https://example.org/$(id)", WebAddressError::Path),
        ] {
            assert_eq!(text.parse::<WebAddress>(), Err(error), "{text}");
        }
    }

    #[test]
    fn programs_are_sent_to_udp_only_where_it_will_reach_the_server() {
        assert_eq!(read("http://lab:7777").for_programs(true), "lab:7777");
        assert_eq!(read("http://lab:7777").for_programs(false), "http://lab:7777");
        for address in ["https://lab:7777", "http://lab", "http://lab:8000/arena"] {
            assert_eq!(read(address).for_programs(true), address);
        }
    }
}
