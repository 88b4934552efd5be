//! Steps a few neighbouring worlds, on one thread.

use pyo3::PyResult;
use serde::Deserialize;

use crate::plan::Plan;
use crate::world::{Outcome, Scratch, World};

/// Worlds and their controls, then their observations and rewards.
type Block<'a> = ((&'a mut [World], &'a [f32]), (&'a mut [f32], &'a mut [f32]));

/// When a world whose episode has ended starts the next.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Restart {
    SameStep,
    NextStep,
    OnReset,
}

/// Every world steps, even after one has failed.
pub fn step(plan: &Plan, restart: Restart, block: Block) -> PyResult<Vec<Outcome>> {
    let ((mut worlds, controls), (observations, rewards)) = block;
    let count = worlds.len();
    let controls = controls.chunks_exact(controls.len() / count);
    let observations = observations.chunks_exact_mut(observations.len() / count);
    let rewards = rewards.chunks_exact_mut(rewards.len() / count);
    let mut scratch = Scratch::default();
    let (mut outcomes, mut failure) = (Vec::with_capacity(count), Ok(()));
    for (controls, (observations, rewards)) in controls.zip(observations.zip(rewards)) {
        let Some((world, later_worlds)) = worlds.split_first_mut() else { break };
        worlds = later_worlds;
        if let Some(next) = worlds.first() {
            prefetch(next);
        }
        if world.episode.end.is_some() {
            failure = failure.and(world.start_next(plan, observations));
            rewards.fill(0.0);
            outcomes.push(world.first_outcome(plan));
            continue;
        }
        let mut outcome = world.step(plan, controls, &mut scratch, observations, rewards);
        if outcome.end.is_some() {
            failure = failure.and(world.finish_recording());
            if restart == Restart::SameStep {
                outcome.final_observations = observations.to_vec();
                failure = failure.and(world.start_next(plan, observations));
            }
        }
        outcomes.push(outcome);
    }
    failure.map(|()| outcomes)
}

/// Asks the processor to load a world into its cache, and does not wait for it.
fn prefetch(world: &World) {
    const CACHE_LINE_BYTES: usize = 64;
    const NEAREST_CACHE: i32 = 0;
    let start = std::ptr::from_ref(world).cast::<u8>();
    for offset in (0..size_of::<World>()).step_by(CACHE_LINE_BYTES) {
        branches::prefetch_read_data::<u8, NEAREST_CACHE>(start.wrapping_add(offset));
    }
}
