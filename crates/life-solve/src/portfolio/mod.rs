//! Sharing the time among several searches.
//!
//! Nothing tells in advance which method will settle a task, and the best is often a hundred times as fast as the next. So
//! a [`plan`] names a few, and they take turns with all of the threads.

mod plan;

use std::time::Duration;

use life_model::clock::Instant;
use life_model::error::Result;
use plan::Lane;

use crate::checkpoint::Position;
use crate::findings::Wish;
use crate::methods::{Method, Status, Turn};
use crate::problem::task::Task;

/// Turns grow with the time spent, so that a short search is fair and a long one seldom changes over.
const SHORTEST_TURN: Duration = Duration::from_millis(2);

struct Runner {
    lane: Lane,
    /// That of the lane's first attempt, once it has had a turn.
    method: Option<Box<dyn Method>>,
    memory: u64,
    spent: Duration,
}

pub struct Portfolio {
    /// The first is complete.
    runners: Vec<Runner>,
    wish: Wish,
}

impl Portfolio {
    /// Fails if the task contradicts itself.
    pub fn new(task: &Task, wish: Wish, memory: u64, position: Option<Position>) -> Result<Self> {
        let lanes = plan::lanes(task, wish);
        let shares: f64 = lanes.iter().map(|lane| 1.0 / f64::from(lane.slowness)).sum();
        let runner = |lane: Lane| Runner {
            memory: (memory as f64 / shares) as u64 / u64::from(lane.slowness),
            spent: Duration::ZERO,
            method: None,
            lane,
        };
        let mut runners = Vec::from_iter(lanes.into_iter().map(runner));
        let ((task, way), memory) = (&runners[0].lane.attempts[0], runners[0].memory);
        runners[0].method = Some(way.start(task, wish, memory, position)?);
        Ok(Self { runners, wish })
    }

    pub fn take_turn(&mut self, turn: &Turn) -> Result<Status> {
        let due = |runner: &Runner| runner.lane.delay + runner.spent * runner.lane.slowness;
        let index = (0..self.runners.len()).min_by_key(|&index| due(&self.runners[index]));
        let index = index.expect("a complete lane is always left");
        let (runner, start) = (&mut self.runners[index], Instant::now());
        let method = match (&mut runner.method, &runner.lane.attempts[0]) {
            (Some(method), _) => method,
            (method, (task, way)) => method.insert(way.start(task, self.wish, runner.memory, None)?),
        };
        let end = turn.end.min(Instant::now() + SHORTEST_TURN.max(runner.spent / 8));
        let status = method.take_turn(&Turn { end, ..*turn });
        runner.spent += start.elapsed();
        if status == Status::Paused {
            return Ok(status);
        }
        if runner.lane.is_complete {
            let is_last = self.runners.iter().filter(|runner| runner.lane.is_complete).count() == 1;
            if status == Status::Exhausted || is_last {
                return Ok(status);
            }
        }
        let runner = &mut self.runners[index];
        runner.method = None;
        runner.lane.attempts.pop_front();
        if runner.lane.attempts.is_empty() {
            self.runners.remove(index);
        }
        Ok(Status::Paused)
    }

    /// That of the first lane. The others start again after a checkpoint.
    pub fn position(&self) -> Option<Position> {
        self.runners[0].method.as_ref()?.position()
    }
}
