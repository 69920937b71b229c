//! Times the library and the window's frames. `cargo tools -- checker` runs one part.

#[path = "../tests/suite/random.rs"]
mod random;

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use burrow::analysis::bots::{Playtest, Progress, Skill};
use burrow::analysis::{Code, Conditions, check};
use burrow::blocks::{self, Playfield};
use burrow::district::{
    Cells, District, Glyph, Grid, Layout, Legend, Object, Pos, Rulebook, Timer, Timing,
};
use burrow::editor::{Workspace, starter};
use burrow::format::{Dialect, ron, text};
use burrow::gui::{Action, Editor, Environment};
use burrow::render::Rasterizer;
use burrow::sim::{Game, Level, SECOND, Setup, Timeline};
use eframe::App;
use egui::{Event, Key, Modifiers, PointerButton};
use oorandom::Rand32;

fn main() {
    let wanted = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    let parts: [(&str, fn()); 6] = [
        ("rewind", rewind),
        ("contrived", contrived),
        ("checker", checker),
        ("bots", bots),
        ("files", files),
        ("frames", frames),
    ];
    for (name, part) in parts
        .into_iter()
        .filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
    {
        println!("{name}");
        part();
    }
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn median_of_five<T>(mut work: impl FnMut() -> T) -> Duration {
    *[(); 5].map(|()| time(&mut work)).select_nth_unstable(2).1
}

fn show(name: &str, times: impl Iterator<Item = Duration>) {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!(
        "  {name:44} median {:9.2?}   99 % {:9.2?}   worst {:9.2?}",
        at(50),
        at(99),
        at(100)
    );
}

/// The process's greatest resident size so far, in KiB, where Linux tells it.
fn peak_memory() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        })
        .unwrap_or(0)
}

fn level(district: &District) -> Arc<Level> {
    Arc::new(Level::new(district, &Rulebook::default()))
}

fn time_checks(name: &str, districts: impl Iterator<Item = District>) {
    let (book, mut undecided) = (Rulebook::default(), 0);
    show(
        name,
        districts.map(|it| {
            time(|| {
                undecided +=
                    u32::from(check(&it, &book, Conditions::default()).has(Code::Undecided))
            })
        }),
    );
    if undecided > 0 {
        println!("    of which undecided: {undecided}");
    }
}

fn checker() {
    for district in starter::campaign() {
        time_checks(&district.name.clone(), std::iter::repeat_n(district, 200));
    }
    time_checks("2,000 random mazes", (50_000..52_000).map(random::district));
    time_checks(
        "1,000 of random tiles",
        (0..1000).map(|seed| noise(seed, "######....ooooooo~h=<>^v%ABKJ")),
    );
}

/// Every tile drawn by lot, mirrored, with one of each key.
fn noise(seed: u64, lots: &str) -> District {
    let (mut rng, legend) = (Rand32::new(seed), Legend::default());
    let mut layout = Layout::from_half(|_| {
        Glyph(lots.as_bytes()[rng.rand_range(0..lots.len() as u32) as usize].into())
    });
    for (glyph, y) in "PCXkj".chars().zip([10, 1, 19, 5, 15]) {
        layout.replace(
            Cells::of(Pos::clamped(rng.rand_range(0..21) as i32, y)),
            Glyph(glyph),
            &legend,
        );
    }
    District {
        layout,
        ..District::solid("Noise")
    }
}

/// Tracks of many lengths among hazards with coprime timings, and over a hundred cracked walls.
fn contrived() {
    let nightmare = |seed: u64| {
        let lots = ["%%%%o.h=AB", "%%%%<>^vo.", "%%%<>^vh=ABoKJ#", "h=ABh=o%%%"][seed as usize % 4];
        let (mut district, legend) = (noise(seed, lots), Legend::default());
        let mut glyphs: Grid<Glyph> = district.layout.glyphs(&legend);
        for (y, length) in [2, 4, 6, 8, 12, 14, 16, 18]
            .into_iter()
            .zip([2, 3, 4, 6, 8, 12, 14, 18])
        {
            (0..length).for_each(|x| {
                glyphs[Pos::clamped(x + 1, y)] = Glyph(if x == 0 { 'm' } else { '_' })
            });
        }
        for ((_, timing), seconds) in
            Timing::all().zip([0.7, 1.2, 0.0, 1.1, 1.2, 0.3, 2.9, 0.5, 0.1])
        {
            district.hazards.set(timing, seconds).unwrap();
        }
        District {
            layout: Layout::fold(&glyphs, &legend),
            timer: Timer::from_steps(3 + seed as u16 % 13),
            ..district
        }
    };
    time_checks("60 contrived districts", (0..60).map(nightmare));
    println!("  peak memory {} MiB", peak_memory() / 1024);
}

fn bots() {
    let one_core = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    for district in starter::campaign()
        .into_iter()
        .chain([random::district(60_000)])
    {
        let level = level(&district);
        let playtest = Playtest::new(Arc::clone(&level), Skill::Average, Setup::default()).unwrap();
        let runs: Vec<_> = (0..300).map(|run| playtest.replay(run, "")).collect();
        let (mut bare_ticks, mut bot_ticks) = (0, 0);
        let bare = median_of_five(|| {
            bare_ticks = runs
                .iter()
                .map(|run| run.play(Arc::clone(&level), |_, _| {}).unwrap().time)
                .sum()
        });
        let with_bot = median_of_five(|| {
            bot_ticks = one_core
                .install(|| playtest.run(1000, &Progress::default()))
                .ticks
        });
        let on_all = median_of_five(|| playtest.run(1000, &Progress::default()));
        let millions = |ticks: u64, time: Duration| ticks as f64 / time.as_secs_f64() / 1e6;
        let (name, bare, with_bot) = (
            district.name,
            millions(bare_ticks, bare),
            millions(bot_ticks, with_bot),
        );
        println!(
            "  {name:16} million ticks a second: bare {bare:5.1}, with the bot {with_bot:5.1}; 1,000 runs on all cores {on_all:.2?}"
        );
    }
}

fn rewind() {
    let [.., vault] = starter::campaign();
    let (before, mut rng) = (peak_memory(), Rand32::new(0));
    let mut timeline = Timeline::new(
        level(&vault),
        Setup {
            mortal: false,
            ..Setup::default()
        },
    )
    .unwrap();
    for _ in 0..3600 * SECOND / 12 {
        let input = Some(burrow::district::Dir::ALL[rng.rand_range(0..4) as usize])
            .filter(|_| timeline.game().seeds + 1 < timeline.game().seeds_required);
        (0..12).for_each(|_| _ = timeline.play(input));
    }
    println!(
        "  a run of {} minutes adds {} KiB",
        timeline.end() / SECOND / 60,
        peak_memory() - before
    );
    show(
        "seek",
        (0..500).map(|_| time(|| timeline.seek(rng.rand_range(0..216_000).into()))),
    );
}

fn files() {
    let ([.., small], legend) = (starter::campaign(), Legend::default());
    let objects = (0..14_000)
        .map(|index| Object {
            name: format!("Lamp {index}"),
            x: 1.5,
            y: 2.0,
        })
        .collect();
    let large = District {
        objects,
        properties: (0..14_000)
            .map(|index| (format!("key {index}"), "value".into()))
            .collect(),
        ..small.clone()
    };
    for (size, district, rounds) in [("1 KiB", small, 200), ("1 MiB", large, 3)] {
        let (source, plain) = (
            ron::write(&district),
            text::write_native(&district, &legend),
        );
        let mut changed = district.clone();
        changed.objects.push(Object {
            name: "New".into(),
            x: 0.0,
            y: 0.0,
        });
        show(
            &format!("read .ron, {size}"),
            (0..rounds).map(|_| time(|| ron::read(&source, "", &legend).unwrap())),
        );
        show(
            &format!("read .txt, {size}"),
            (0..rounds).map(|_| time(|| text::read(&plain, "", Dialect::native(&legend)).unwrap())),
        );
        show(
            &format!("splice a change, {size}"),
            (0..rounds).map(|_| time(|| ron::update(&source, &changed, "", &legend).unwrap())),
        );
    }
    show(
        "draw and encode a PNG",
        (0..20).map(|_| {
            time(|| {
                Rasterizer::new(&legend, 32)
                    .district(&starter::campaign()[4])
                    .png()
            })
        }),
    );
    let bricks = "V-R-$ @Y--G-D V-R-$ @Y--G-D\n".repeat(30);
    show(
        "read and draw a Breaking Block level",
        (0..20).map(|_| time(|| blocks::picture(&Playfield::parse(&bricks), 22))),
    );
    for count in [100, 1000] {
        let folder = tempfile::tempdir().unwrap();
        (0..count).for_each(|seed| {
            std::fs::write(
                folder.path().join(format!("{seed}.ron")),
                ron::write(&random::district(seed)),
            )
            .unwrap()
        });
        show(
            &format!("open a project of {count}"),
            (0..5).map(|_| time(|| Workspace::open(folder.path()).unwrap())),
        );
    }
}

/// The editor at 1080p with no graphics: all of a frame's work up to the triangles.
struct Window {
    ctx: egui::Context,
    editor: Editor,
    frames: u32,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.frames += 1;
        let screen_rect = Some(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(1920.0, 1080.0),
        ));
        let input = egui::RawInput {
            screen_rect,
            events,
            time: Some(f64::from(self.frames) / 60.0),
            ..Default::default()
        };
        let work = time(|| {
            let mut output = self.ctx.run_ui(input, |ui| {
                self.editor.ui(ui, &mut eframe::Frame::_new_kittest())
            });
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        });
        // The checker and the bots get the rest of the frame, as they would.
        std::thread::sleep(Duration::from_millis(16).saturating_sub(work));
        work
    }

    fn open_tab(&mut self, key: Key) {
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }]);
        (0..5).for_each(|_| _ = self.frame(Vec::new()));
    }

    /// One frame of short strokes, each of which is an edit.
    fn paint(&mut self, frame: i32) -> Duration {
        let pos = self
            .editor
            .tile_rect(Pos::clamped(1 + frame % 8, 1 + frame / 8 % 19))
            .center();
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(
            [Event::PointerMoved(pos)]
                .into_iter()
                .chain(
                    [(1, true), (7, false)]
                        .into_iter()
                        .filter(|it| it.0 == frame % 8)
                        .map(|it| button(it.1)),
                )
                .collect(),
        )
    }
}

fn frames() {
    let folder = tempfile::tempdir().unwrap();
    let districts = starter::campaign()
        .into_iter()
        .rev()
        .chain((5..1000).map(random::district));
    districts.enumerate().for_each(|(index, it)| {
        std::fs::write(
            folder.path().join(format!("{index:04}.ron")),
            ron::write(&it),
        )
        .unwrap()
    });
    let ctx = egui::Context::default();
    let mut window = Window {
        editor: Editor::new(&ctx, Environment::default(), Some(folder.path().into())),
        ctx,
        frames: 0,
    };
    show(
        "the first three frames, 1,000 districts",
        (0..3).map(|_| window.frame(Vec::new())),
    );
    window
        .editor
        .perform(Action::Tool(burrow::editor::Tool::Eraser));
    for (tab, key) in [
        ("Settings", Key::Num1),
        ("Text", Key::Num3),
        ("Playtest, bots running", Key::Num4),
    ] {
        window.open_tab(key);
        show(
            &format!("painting, {tab}"),
            (0..152).map(|frame| window.paint(frame)),
        );
        (0..30).for_each(|_| window.editor.perform(Action::Undo));
    }
    window.editor.perform(Action::WatchSolution);
    show(
        "playing, bots running",
        (0..200).map(|_| window.frame(Vec::new())),
    );
    assert!(
        window
            .editor
            .game()
            .is_some_and(|game: &Game| game.time > 150)
    );
    window.editor.perform(Action::Cancel);
    window.open_tab(Key::Num5);
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, -40.0),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    };
    show(
        "scrolling 1,000 districts",
        (0..200).map(|_| {
            window.frame(vec![
                Event::PointerMoved(egui::pos2(1700.0, 700.0)),
                wheel.clone(),
            ])
        }),
    );
}
