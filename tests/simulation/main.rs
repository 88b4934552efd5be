//! The real server and client logic, joined by a simulated network and clock. Nothing sleeps.

mod chaos;
mod classroom;
mod crowds;
mod faults;
mod handshake;
mod lobby;
mod pace;
mod people;
mod searching;
mod seats;
mod text;
mod text_coach;
mod text_joining;
mod world;
