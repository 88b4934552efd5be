//! Finds the real client of a request that has come through a proxy.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;

const FORWARDED_FOR: &str = "x-forwarded-for";

/// Each proxy adds the address that it was asked from to the end of the header. So the list is
/// read from its end, as far as trusted proxies wrote it. A client may have written the rest.
pub(crate) fn real_client(
    peer: IpAddr,
    headers: &HeaderMap,
    is_trusted: impl Fn(IpAddr) -> bool,
) -> IpAddr {
    let lines = headers.get_all(FORWARDED_FOR).iter().rev();
    let mut earlier = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
    let mut client = peer;
    while is_trusted(client)
        && let Some(address) = earlier.next().and_then(read_address)
    {
        client = address;
    }
    client
}

/// Some proxies add the port.
fn read_address(word: &[u8]) -> Option<IpAddr> {
    let word = str::from_utf8(word).ok()?.trim();
    word.parse().or_else(|_| word.parse().map(|address: SocketAddr| address.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client_of(peer: &str, lines: &[&str]) -> String {
        let value = |line: &str| axum::http::HeaderValue::from_bytes(line.as_bytes()).unwrap();
        let header = |line: &&str| (FORWARDED_FOR.parse().unwrap(), value(line));
        let headers = lines.iter().map(header).collect();
        real_client(peer.parse().unwrap(), &headers, |ip| ip.is_loopback()).to_string()
    }

    #[test]
    fn only_what_trusted_proxies_wrote_is_believed() {
        assert_eq!(client_of("192.0.2.1", &["192.0.2.2"]), "192.0.2.1");
        assert_eq!(client_of("127.0.0.1", &["192.0.2.9, 192.0.2.2"]), "192.0.2.2");
        assert_eq!(client_of("127.0.0.1", &["192.0.2.9", "192.0.2.2,127.0.0.2"]), "192.0.2.2");
        assert_eq!(client_of("::1", &["é, [2001:db8::1]:4000"]), "2001:db8::1");
    }

    #[test]
    fn a_proxy_that_names_nobody_counts_as_the_client() {
        assert_eq!(client_of("127.0.0.1", &[]), "127.0.0.1");
        assert_eq!(client_of("127.0.0.1", &["192.0.2.9, unknown"]), "127.0.0.1");
    }
}
