//! Reading, writing and drawing files.

use burrow::blocks::{self, Playfield};
use burrow::district::{District, Legend, Object};
use burrow::editor::{Editor, Host, SessionCommand, starter};
use burrow::format::{Dialect, ron, text};
use burrow::render::Rasterizer;

use crate::{random, show, time};

pub fn files() {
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
        (0..20).map(|_| time(|| Rasterizer::new(&legend, 32).png(&starter::campaign()[4]))),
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
            (0..5).map(|_| {
                let mut editor = Editor::new(Host::default());
                time(|| {
                    editor.apply(SessionCommand::OpenPath(folder.path().into()));
                    editor.finish_commands();
                })
            }),
        );
    }
}
