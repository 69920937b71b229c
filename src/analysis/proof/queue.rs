//! The searches' priority queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::sim::Tick;

const TIME_BITS: u32 = 48;
const LATEST: Tick = (1 << TIME_BITS) - 1;

/// A priority queue that yields the task with the soonest finish and, of those, the furthest on.
pub struct Queue<T> {
    tasks: Vec<T>,
    /// The finish, the time and the task's place, in one number that compares fast.
    keys: BinaryHeap<Reverse<u128>>,
    /// No later than any of `keys`. A search that is on its way takes back what it has just put in.
    front: Option<u128>,
}

impl<T: Copy> Queue<T> {
    /// An empty queue with room for so many tasks.
    pub fn with_capacity(tasks: usize) -> Self {
        Self {
            tasks: Vec::with_capacity(tasks),
            keys: BinaryHeap::with_capacity(tasks / 4),
            front: None,
        }
    }

    /// Adds a task that has got to `time`, and cannot end before `finish`.
    pub fn push(&mut self, finish: Tick, time: Tick, task: T) {
        let times =
            u128::from(finish.min(LATEST)) << TIME_BITS | u128::from(LATEST.saturating_sub(time));
        let key = times << u32::BITS | self.tasks.len() as u128;
        self.tasks.push(task);
        match self.front {
            Some(front) => {
                self.front = Some(front.min(key));
                self.keys.push(Reverse(front.max(key)));
            }
            None if self.keys.peek().is_some_and(|first| first.0 < key) => {
                self.keys.push(Reverse(key))
            }
            None => self.front = Some(key),
        }
    }

    /// Takes the most promising task.
    pub fn pop(&mut self) -> Option<T> {
        let key = self.front.take().or_else(|| Some(self.keys.pop()?.0))?;
        Some(self.tasks[key as u32 as usize])
    }
}
