//! The real server and client logic, joined by a simulated network and clock. Nothing sleeps.

mod chaos;
mod classroom;
mod crowds;
mod drivers;
mod faults;
mod friends;
mod handshake;
mod lobby;
mod pace;
mod people;
mod searching;
mod seats;
mod tos;
mod tos_coach;
mod tos_joining;
mod world;
