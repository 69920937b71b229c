//! Small districts and random ones, for every test to use.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use burrow::analysis::{Conditions, Report, check};
use burrow::district::{District, Glyph, Grid, Layout, Legend, Pos, Rhythm, Rulebook, Tile};
use burrow::sim::Level;
use oorandom::Rand32;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Rows drawn literally from the top left corner, with wall all round. They are split at white space.
pub fn sketch(rows: &str) -> District {
    let mut grid = Grid::filled(Tile::Wall.glyph());
    for (y, row) in (0..).zip(rows.split_whitespace()) {
        (0..)
            .zip(row.chars())
            .for_each(|(x, glyph)| grid[at(x, y)] = Glyph(glyph));
    }
    District {
        layout: Layout::fold(&grid, &Legend::default()),
        ..District::solid("Sketch")
    }
}

/// A rhythm from its plain text, such as `- - 1.8`.
pub fn rhythm(words: &str) -> Rhythm {
    let words: Vec<&str> = words.split(' ').collect();
    Rhythm::from_words(words.try_into().unwrap()).unwrap()
}

/// A district with more entries, each as x, y and plain text.
pub fn with_rhythms(mut district: District, entries: &[(i32, i32, &str)]) -> District {
    for &(x, y, words) in entries {
        district
            .layout
            .add_rhythm(at(x, y), rhythm(words), &Legend::default())
            .unwrap();
    }
    district
}

pub fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y).unwrap()
}

pub fn level(district: &District) -> Arc<Level> {
    Arc::new(Level::new(district, &Rulebook::default()))
}

pub fn report(district: &District) -> Report {
    check(district, &Rulebook::default(), Conditions::default())
}

pub fn glyph_at(district: &District, x: i32, y: i32) -> char {
    district.layout.glyph(at(x, y), &Legend::default()).0
}

/// How many random cases a test tries. `BURROW_CASES` multiplies it, for a longer search.
pub fn cases(usual: u64) -> u64 {
    usual * std::env::var("BURROW_CASES").map_or(1, |times| times.parse().unwrap())
}

pub fn pick<T: Copy>(rng: &mut Rand32, options: &[T]) -> T {
    options[rng.rand_range(0..options.len() as u32) as usize]
}

/// A copy of the five districts, to be changed freely.
pub fn campaign_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in burrow::format::district_files(&repository("districts")).unwrap() {
        std::fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    folder
}

pub fn project_of(district: &District) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    std::fs::write(&path, burrow::format::ron::write(district)).unwrap();
    (folder, path)
}

/// Does some work in a pool of so many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.unwrap().install(work)
}
