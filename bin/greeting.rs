//! What `botliga-server` prints when it has started: what to open, and how to join.

use std::net::{IpAddr, SocketAddr};

use botliga_games::Setup;
use botliga_protocol::{DEFAULT_PORT, WebAddress};
use botliga_server::ServerConfig;

use crate::served_league::ServedLeague;

const MAX_SHOWN_NETWORKS: usize = 3;

/// `bound` is the address that the server listens on.
pub fn greeting(
    bound: SocketAddr,
    config: &ServerConfig,
    admin_token: &str,
    league: Option<&ServedLeague>,
) -> String {
    let page_on = |host: String| WebAddress {
        is_encrypted: config.tls_cert.is_some(),
        host,
        port: bound.port(),
        prefix: String::new(),
    };
    let is_on_all_networks = bound.ip().is_unspecified();
    let own_host = if is_on_all_networks { "localhost".into() } else { bound.ip().to_string() };
    let address = config.public_url.clone().unwrap_or_else(|| page_on(own_host));
    let (page, flags) = (format!("{address}/"), client_flags(&address, config));

    let mut lines = vec![format!("listening on {bound}"), format!("play:    {page}")];
    if is_on_all_networks && config.public_url.is_none() {
        let pages = network_addresses().map(|ip| format!("{}/", page_on(ip.to_string())));
        lines.extend(pages.map(|page| format!("others:  {page}    (from another computer)")));
    }
    let room = |setup: &Setup| format!("{} ({})", setup.game, setup.variant);
    let rooms: Vec<String> = config.offered.iter().map(room).collect();
    lines.extend([
        format!("rooms:   {}", rooms.join(", ")),
        format!("join:    botliga bot greedy{flags}    (or your own: botliga bot my_bot.py)"),
        format!("watch:   botliga watch{flags}"),
        format!("coach:   {page}#admin={admin_token}    (keep this admin token to yourself)"),
        "console: type help here; quit or Ctrl-C stops the server".to_owned(),
    ]);
    if let Some(folder) = config.recording_folder() {
        lines.push(format!("records: {}, saved1, …", folder.join("saved0").display()));
    }
    lines.extend(league.map(|league| league.greeting(&page, admin_token)));
    lines.extend(config.remarks().iter().map(|remark| format!("note:    {remark}")));
    // A double click gives no arguments.
    if std::env::args_os().len() == 1 {
        lines.push(format!("\nTo play, open {page} in a web browser, and keep this window open."));
    }
    lines.join("\n")
}

fn client_flags(address: &WebAddress, config: &ServerConfig) -> String {
    let server = address.for_programs(config.udp);
    let is_default = server == format!("localhost:{DEFAULT_PORT}");
    let mut flags = if is_default { String::new() } else { format!(" --server {server}") };
    if config.password.is_some() {
        flags.push_str(" --password PASSWORD");
    }
    flags
}

/// This computer's IPv4 addresses, which are short enough to copy from a classroom's board.
fn network_addresses() -> impl Iterator<Item = IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable =
        interfaces.filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
    usable.map(|interface| interface.ip()).filter(IpAddr::is_ipv4).take(MAX_SHOWN_NETWORKS)
}
