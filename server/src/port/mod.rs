//! The server's port: opening it, and moving datagrams through it.

#[cfg(target_os = "linux")]
mod batched;
mod bind;
#[cfg(any(test, not(target_os = "linux")))]
mod one_by_one;
mod readiness;
#[cfg(target_os = "linux")]
mod reply_addresses;

#[cfg(target_os = "linux")]
pub use batched::Datagrams;
pub use bind::{BindError, bind};
use botliga_protocol::wire::MAX_CLIENT_BYTES;
#[cfg(not(target_os = "linux"))]
pub use one_by_one::Datagrams;
pub(crate) use readiness::Readiness;

/// The most datagrams that one read or one write moves.
pub const BATCH: usize = 32;
/// One byte more than the limit, so that a datagram over it is seen to be.
const BUFFER_BYTES: usize = MAX_CLIENT_BYTES + 1;

#[cfg(test)]
mod tests {
    use std::net::UdpSocket;

    use super::*;

    macro_rules! check_both_ways {
        ($test:ident, $datagrams:ty) => {
            #[test]
            fn $test() {
                let (server, _) = bind(Some([127, 0, 0, 1].into()), 0).unwrap();
                let client = UdpSocket::bind("127.0.0.1:0").unwrap();
                let address = client.local_addr().unwrap();
                let mut datagrams = <$datagrams>::new(server.try_clone().unwrap());

                // No system sends a datagram this long, and the one behind it must still go.
                for payload in [vec![1], vec![2; 70_000], vec![3]] {
                    datagrams.send(address, payload.into());
                }
                assert_eq!(datagrams.flush(), 1);
                let mut buffer = [0; 8];
                for expected in [1, 3] {
                    assert_eq!((client.recv(&mut buffer).unwrap(), buffer[0]), (1, expected));
                }

                let sent: Vec<u8> = (0..BATCH as u8 + 3).collect();
                for byte in &sent {
                    client.send_to(&[*byte], server.local_addr().unwrap()).unwrap();
                }
                let mut received = Vec::new();
                while received.len() < sent.len() {
                    datagrams.receive(|from, bytes| {
                        assert_eq!(from, address);
                        received.extend_from_slice(bytes);
                    });
                }
                assert_eq!(received, sent);

                client.send_to(&[0; BUFFER_BYTES + 100], server.local_addr().unwrap()).unwrap();
                let mut length = 0;
                while datagrams.receive(|_, bytes| length = bytes.len()) == 0 {}
                assert_eq!(length, BUFFER_BYTES, "one that is too long must be seen to be");
            }
        };
    }

    /// Only Linux has all of 127.0.0.0/8 on its loopback.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_reply_leaves_from_the_address_that_was_asked() {
        for any_address in [None, Some([0, 0, 0, 0].into())] {
            let (server, _) = bind(any_address, 0).unwrap();
            let port = server.local_addr().unwrap().port();
            let mut asked = vec!["127.0.1.1", "127.0.0.1", "127.0.2.2", "127.0.1.1"];
            if server.local_addr().unwrap().is_ipv6() && UdpSocket::bind("[::1]:0").is_ok() {
                asked.insert(0, "::1");
            }
            let mut datagrams = Datagrams::new(server);
            let ask = |host: &str| {
                let client =
                    UdpSocket::bind((if host == "::1" { host } else { "127.0.0.1" }, 0)).unwrap();
                client.send_to(b"?", (host, port)).unwrap();
                client
            };
            // First one at a time, and then all in one batch.
            for hosts in asked.chunks(1).chain([&asked[..]]) {
                let clients: Vec<UdpSocket> = hosts.iter().map(|host| ask(host)).collect();
                let mut senders = Vec::new();
                while senders.len() < clients.len() {
                    datagrams.receive(|from, _| senders.push(from));
                }
                senders.into_iter().for_each(|sender| datagrams.send(sender, "!".into()));
                assert_eq!(datagrams.flush(), 0);
                for (client, host) in clients.iter().zip(hosts) {
                    assert_eq!(client.recv_from(&mut [0]).unwrap().1.ip().to_string(), *host);
                }
            }
        }
    }

    check_both_ways!(datagrams_pass_one_by_one, one_by_one::Datagrams);
    #[cfg(target_os = "linux")]
    check_both_ways!(datagrams_pass_in_batches, batched::Datagrams);
}
