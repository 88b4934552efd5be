//! What 22 Tao of Soccer clients cost a real-time server.

use std::net::UdpSocket;
use std::time::Duration;

use crate::server::Server;
use botliga_test_support::cpu::cpu_time;

const PLAYERS: usize = 22;
const WARM_UP_TICKS: usize = 20;
const TICKS: usize = 300;

pub fn measure() -> anyhow::Result<()> {
    let server = Server::start("--set start=0")?;
    let mut players = Vec::new();
    for _ in 0..PLAYERS {
        let socket = UdpSocket::bind("127.0.0.1:0")?;
        socket.connect(&server.address)?;
        socket.set_read_timeout(Some(Duration::from_secs(5)))?;
        socket.send(b"(c p a)")?;
        players.push(socket);
    }
    play(&players, WARM_UP_TICKS)?;
    let cpu_before = cpu_time(server.id())?;
    play(&players, TICKS)?;
    let cpu_a_tick = (cpu_time(server.id())? - cpu_before) / TICKS as u32;

    let peak_mb = server.memory_mb("VmHWM")?;
    println!("{} µs of CPU a tick; peak memory {peak_mb:.1} MB", cpu_a_tick.as_micros());
    Ok(())
}

/// Each player answers each `see` with a drive toward the ball.
fn play(players: &[UdpSocket], ticks: usize) -> anyhow::Result<()> {
    let mut buffer = [0; 1024];
    for socket in players.iter().cycle().take(ticks * players.len()) {
        let see = loop {
            let length = socket.recv(&mut buffer)?;
            if buffer.starts_with(b"(s ") {
                break str::from_utf8(&buffer[..length])?;
            }
        };
        let numbers: Vec<f64> = see.split(' ').map(|word| word.parse().unwrap_or(0.0)).collect();
        let degrees = (numbers[9] - numbers[5]).atan2(numbers[8] - numbers[4]).to_degrees();
        socket.send(format!("(d {degrees:.0} 100)").as_bytes())?;
    }
    Ok(())
}
