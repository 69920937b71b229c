//! The Balance tab's views and the generator's brief, in the window.

use std::fs;

use burrow::analysis::balance::Mechanic;
use burrow::district::{Cells, Legend, Pos};
use egui::{Color32, Key, Modifiers, Shape};

use crate::driver::{CTRL, CTRL_SHIFT, Driver};
use crate::support::{at, campaign_folder, project_of, sketch};

impl Driver {
    /// The tiles that the board leaves bright, while it dims the rest.
    fn spotlit(&self) -> Cells {
        let app = self.0.state();
        let is_dimming = |colour: Color32| (1..255).contains(&colour.a()) && colour.b() < 16;
        let veil = self.shapes().find_map(|shape| match shape {
            Shape::Mesh(mesh)
                if mesh.vertices.len() > 1000 && is_dimming(mesh.vertices[0].color) =>
            {
                Some(mesh)
            }
            _ => None,
        });
        let is_bright = |&pos: &Pos| {
            let corner = app.tile_rect(pos).min;
            veil.is_some_and(|mesh| mesh.vertices.iter().step_by(4).all(|it| it.pos != corner))
        };
        Pos::all().filter(is_bright).collect()
    }

    /// The routes' tags on the board.
    fn route_tags(&self) -> usize {
        let is_tag = |shape: &&Shape| matches!(shape, Shape::Text(text) if text.galley.text().ends_with("% fail") && text.galley.text().contains(':'));
        self.shapes().filter(is_tag).count()
    }
}

fn foundry() -> (tempfile::TempDir, Driver) {
    let folder = campaign_folder();
    let mut app = Driver::open(&folder.path().join("03-thermal-foundry.ron"));
    app.click("Got it").click("Balance");
    (folder, app)
}

/// The only way to the portal is eleven tiles long, and nothing is in it.
fn corridor() -> (tempfile::TempDir, Driver) {
    let (folder, _) = project_of(&sketch("PC..........X"));
    let mut app = Driver::open(folder.path());
    app.click("Got it").click("Balance");
    (folder, app)
}

#[test]
fn causes_and_routes_show_on_the_board_and_a_click_plays_a_lost_run() {
    let (_folder, mut app) = foundry();
    app.click("Why").until_shown("avoiding enemies");
    let explanation = app
        .editor()
        .explanation()
        .current()
        .unwrap()
        .clone()
        .unwrap();
    assert!(explanation.routes.len() > 1 && app.route_tags() == explanation.routes.len());
    assert_eq!(app.point_at("Route 2").route_tags(), 1);

    let cause = explanation
        .causes
        .iter()
        .find(|it| !it.tiles.is_empty())
        .unwrap();
    let label = format!("Cause: {}", cause.name);
    assert_eq!(app.point_at(&label).spotlit(), cause.tiles);
    let lost = cause.lost_run.as_ref().unwrap();
    let game = app.click(&label).game().unwrap();
    assert!(game.setup == lost.replay.setup && game.time >= lost.watch_from);
}

#[test]
fn the_suggestion_that_is_pointed_at_is_a_ghost_until_it_is_applied() {
    let (_folder, mut app) = foundry();
    app.click("Change").click("Easier").until_shown("Found ");
    let offers = app.editor().search().current().unwrap().offers().to_vec();
    assert!(app.shows("candidates tried") && app.shows(&offers[1].sentence()));
    assert_eq!(app.spotlit(), offers[0].tiles());
    assert_eq!(
        app.point_at("Apply suggestion 2").spotlit(),
        offers[1].tiles()
    );
    app.click("Apply suggestion 2");
    assert!(*app.district() == offers[1].district && app.steps() == 1);
    assert!(app.spotlit().is_empty() && app.shows("from before the latest change"));
}

#[test]
fn tuning_that_falls_short_offers_edits_and_a_search_that_finds_none_says_so() {
    let (_folder, mut app) = corridor();
    app.press(CTRL, Key::A)
        .click("Change")
        .click("Lock selection");
    assert!(app.shows("441 tiles locked"));
    app.click("Tune")
        .click("Tune to 60 %")
        .until_shown("cannot be met")
        .click("Look for edits to the maze that give 60 %")
        .until_shown("Nothing found for 60 %");
    assert!(app.shows("Lock less") && !app.click("Unlock").shows("tiles locked"));
}

#[test]
fn a_search_that_falls_short_shows_the_nearest_against_the_tab_s_own_rate() {
    let (folder, _) = project_of(&sketch("# #PC..~....X"));
    let mut app = Driver::open(folder.path());
    app.click("Balance")
        .key(Key::R)
        .press(CTRL, Key::A)
        .drag((5, 1), (5, 1), CTRL);
    assert!(
        app.click("Change")
            .click("Lock selection")
            .shows("440 tiles locked")
    );
    app.fill("Target win rate", "0")
        .key(Key::Enter)
        .click("Aim for 0 %")
        .until_shown("This comes nearest");
    app.until("the bots", |app| app.editor().win_rate().is_some());
    let nearest = app.editor().search().current().unwrap().offers()[0].clone();
    let change = nearest.rate.change_from(app.editor().win_rate().unwrap());
    assert!(app.shows(&format!("Off target. Wins {}: {change}", nearest.rate)));
    assert_eq!(app.spotlit(), nearest.tiles());
    assert_eq!(
        *app.click("Apply suggestion 1").district(),
        nearest.district
    );
}

#[test]
fn versions_are_kept_pinned_compared_promoted_and_deleted() {
    let (folder, mut app) = corridor();
    fs::create_dir(folder.path().join("variants")).unwrap();
    fs::write(folder.path().join("variants/a.torn.ron"), "District(").unwrap();
    app.click("Versions")
        .fill("Variant's name", "Open")
        .key(Key::Enter);
    assert!(app.shows("a.torn.ron"));
    app.click("Pin Open as the baseline")
        .until_shown("±0 (noise)");

    let open = app.district().clone();
    app.fill("Timer", "1").key(Key::Enter);
    app.until_shown("-100").click("Promote Open to the board");
    assert!(*app.district() == open && app.shows("Delete Before Open"));
    assert!(!app.click("Delete Open").shows("Promote Open"));
    assert!(!app.click("Unpin the baseline").shows("from the baseline"));
}

#[test]
fn the_generator_follows_its_brief_shows_figures_and_stops_with_its_dialog() {
    let (_folder, mut app) = foundry();
    let before = app.district().layout.glyphs(&Legend::default());
    app.key(Key::R).drag((1, 1), (3, 3), Modifiers::NONE);
    app.press(CTRL_SHIFT, Key::N)
        .click("Lasers")
        .click("9 selected tiles of this district")
        .until_shown("Maze 1");
    assert!(app.shows("Lasers\u{a0}") && app.shows("Wins ") && app.shows("Escape "));
    app.click("Maze 1");
    let layout = &app.district().layout;
    let (glyphs, tiles) = (
        layout.glyphs(&Legend::default()),
        layout.tiles(&Legend::default()),
    );
    assert!(
        tiles
            .iter()
            .any(|(_, tile)| Mechanic::of(tile) == Some(Mechanic::Lasers))
    );
    let kept = Cells::rectangle(at(1, 1), at(3, 3));
    assert!(app.district().name == "Maze 1" && kept.iter().all(|pos| glyphs[pos] == before[pos]));

    app.press(CTRL_SHIFT, Key::N);
    assert!(app.editor().generator_progress().is_some());
    assert!(app.key(Key::Escape).editor().generator_progress().is_none());
}
