//! Joining two sets of edits that were made to one district.

use std::collections::BTreeMap;

use super::{District, Layout, Legend};

impl District {
    /// This district, with the changes that `other` has made to `base`. Where both have changed a
    /// tile or a setting, this one's change stands.
    #[must_use]
    pub fn merged(&self, base: &Self, other: &Self, legend: &Legend) -> Self {
        let all = [self, base, other];
        Self {
            name: pick(all.map(|it| &it.name)).clone(),
            palette: pick(all.map(|it| it.palette)),
            timer: pick(all.map(|it| it.timer)),
            enemy_speed: pick(all.map(|it| it.enemy_speed)),
            music: pick(all.map(|it| it.music)),
            hazards: pick(all.map(|it| it.hazards)),
            notes: pick(all.map(|it| &it.notes)).clone(),
            properties: pick_entries(all.map(|it| &it.properties)),
            objects: pick(all.map(|it| &it.objects)).clone(),
            layout: merge_layouts(all.map(|it| &it.layout), legend),
        }
    }
}

fn merge_layouts(all: [&Layout; 3], legend: &Legend) -> Layout {
    let mut layout = Layout::from_half(|pos| pick(all.map(|it| it.under(pos, legend))));
    layout.overrides = pick_entries(all.map(|it| &it.overrides));
    let mut rhythms = pick_entries(all.map(|it| &it.rhythms));
    rhythms.retain(|&pos, _| layout.tile(pos, legend).takes_rhythm());
    layout.rhythms = rhythms;
    layout
}

fn pick<T: PartialEq>([ours, base, theirs]: [T; 3]) -> T {
    if ours == base { theirs } else { ours }
}

fn pick_entries<K: Clone + Ord, V: Clone + PartialEq>(all: [&BTreeMap<K, V>; 3]) -> BTreeMap<K, V> {
    let keys = all.iter().flat_map(|map| map.keys());
    keys.filter_map(|key| Some((key.clone(), pick(all.map(|map| map.get(key)))?.clone())))
        .collect()
}
