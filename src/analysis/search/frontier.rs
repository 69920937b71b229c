//! The search's open list, which grows tired of places where it has often been.
//!
//! Time and the enemies make almost every state new, so a plain best-first search would never
//! leave a dead end. Here states share a bucket if Pip is as far on and in the same place, and each
//! one taken from a bucket makes the rest of it dearer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::guide::{Cost, Stage};
use crate::district::Pos;
use crate::sim::Keys;

/// What a bucket holds at most, which bounds the memory.
const BUCKET_SIZE: usize = 4;

/// What the states of one bucket have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub stage: Stage,
    pub pos: Pos,
    pub keys: Keys,
    /// Whatever else the attempt tells states apart by.
    pub variety: u64,
}

struct Bucket<T> {
    /// With their estimates. The best is last, and the newest among equals.
    items: Vec<(Cost, T)>,
    penalty: Cost,
    /// The number of its one valid entry in the queue.
    ticket: u32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    priority: Reverse<Cost>,
    ticket: u32,
    bucket: usize,
}

/// A priority queue of items, by their estimate plus a penalty for each earlier visit to their place.
pub struct Frontier<T> {
    revisit_penalty: Cost,
    indices: FxHashMap<Place, usize>,
    buckets: Vec<Bucket<T>>,
    queue: BinaryHeap<Entry>,
    tickets: u32,
}

impl<T> Frontier<T> {
    /// An empty frontier.
    pub fn new(revisit_penalty: Cost) -> Self {
        Self {
            revisit_penalty,
            indices: FxHashMap::default(),
            buckets: Vec::new(),
            queue: BinaryHeap::new(),
            tickets: 0,
        }
    }

    /// Adds an item. If its bucket is full, the worst there is dropped.
    pub fn push(&mut self, place: Place, estimate: Cost, item: T) {
        let index = *self.indices.entry(place).or_insert_with(|| {
            self.buckets.push(Bucket {
                items: Vec::new(),
                penalty: 0,
                ticket: 0,
            });
            self.buckets.len() - 1
        });
        let items = &mut self.buckets[index].items;
        let rank = items.partition_point(|&(other, _)| other >= estimate);
        let is_best = rank == items.len();
        items.insert(rank, (estimate, item));
        if items.len() > BUCKET_SIZE {
            items.remove(0);
        }
        if is_best {
            self.schedule(index);
        }
    }

    /// Takes the most promising item, with its estimate.
    pub fn pop(&mut self) -> Option<(Cost, T)> {
        loop {
            let entry = self.queue.pop()?;
            let bucket = &mut self.buckets[entry.bucket];
            if bucket.ticket == entry.ticket {
                let best = bucket.items.pop();
                bucket.penalty += self.revisit_penalty;
                self.schedule(entry.bucket);
                return best;
            }
        }
    }

    fn schedule(&mut self, index: usize) {
        let bucket = &mut self.buckets[index];
        self.tickets += 1;
        bucket.ticket = self.tickets;
        if let Some((estimate, _)) = bucket.items.last() {
            self.queue.push(Entry {
                priority: Reverse(estimate + bucket.penalty),
                ticket: bucket.ticket,
                bucket: index,
            });
        }
    }
}
