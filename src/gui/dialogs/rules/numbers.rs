//! The game's numbers in the designer's words and units, where files have keys and ticks.

use egui::{DragValue, RichText, Ui};

use crate::district::{Rule, Rules};
use crate::gui::{icons, theme, widgets};
use crate::sim::SECOND;

/// How a number is shown.
#[derive(Clone, Copy)]
enum Unit {
    /// As it is stored, with this after it.
    Plain(&'static str),
    /// In seconds, of which each stored step is so many ticks.
    Ticks(u8),
}

const TICKS: Unit = Unit::Ticks(1);
const HALF_STEPS: Unit = Unit::Ticks(2);
const SECONDS: Unit = Unit::Plain(" s");
const PERCENT: Unit = Unit::Plain(" %");
const TILES: Unit = Unit::Plain(" tiles");
const TIMES: Unit = Unit::Plain("×");
const COUNT: Unit = Unit::Plain("");

/// A heading, and the key, the words and the unit of each number under it.
type Section = (&'static str, &'static [(&'static str, &'static str, Unit)]);

#[rustfmt::skip]
const SECTIONS: [Section; 6] = [
    ("Pip", &[
        ("half_step", "Pip crosses a tile in", HALF_STEPS),
        ("water_half_step", "Pip crosses water in", HALF_STEPS),
        ("break_wall", "A cracked wall breaks in", TICKS),
        ("lives", "Lives", COUNT),
        ("grace", "Safe from enemies after a lost life for", TICKS),
    ]),
    ("Enemies", &[
        ("enemy_step", "At speed 1.00, one crosses a tile in", TICKS),
        ("release_first", "The first wakes after", TICKS),
        ("release_gap", "Each of the others wakes later by", TICKS),
        ("chase", "Seekers and Drones chase for", TICKS),
        ("retreat", "They then retreat for", TICKS),
        ("seeker_lag", "A Seeker aims behind Pip by", TILES),
        ("warden_patrol", "A Warden patrols within", TILES),
        ("warden_sight", "A Warden sees Pip within", TILES),
    ]),
    ("Seeds and score", &[
        ("seeds_percent", "Seeds needed", PERCENT),
        ("capacity_1_percent", "With Energy Capacity 1", PERCENT),
        ("capacity_2_percent", "With Energy Capacity 2", PERCENT),
        ("capacity_3_percent", "With Energy Capacity 3", PERCENT),
        ("seed_points", "Points for a seed", COUNT),
        ("scrap_points", "Points for scrap", COUNT),
        ("data_points", "Points for data", COUNT),
    ]),
    ("Hazards, unless a district sets its own", &[
        ("vent_on", "A vent is on for", SECONDS),
        ("vent_off", "A vent is off for", SECONDS),
        ("vent_offset", "Vents run ahead by", SECONDS),
        ("laser_on", "A laser is on for", SECONDS),
        ("laser_off", "A laser is off for", SECONDS),
        ("laser_offset", "Lasers run ahead by", SECONDS),
        ("crystal_shift", "Crystals swap every", SECONDS),
        ("platform_dock", "A platform rests at each end for", SECONDS),
        ("platform_per_tile", "A platform crosses a tile in", SECONDS),
    ]),
    ("Warn when", &[
        ("tight_percent", "An escape needs more of the timer than", PERCENT),
        ("slack_percent", "An escape needs less of the timer than", PERCENT),
        ("near_spawn", "An enemy starts as near to Pip as", TILES),
    ]),
    ("The shipped game's ranges", &[
        ("shipped_timer_min", "Shortest timer", SECONDS),
        ("shipped_timer_max", "Longest timer", SECONDS),
        ("shipped_speed_min", "Lowest enemy speed", TIMES),
        ("shipped_speed_max", "Highest enemy speed", TIMES),
    ]),
];

/// Shows a field for every number, in two columns if there is room.
pub fn show(ui: &mut Ui, rules: &mut Rules) {
    let count = if ui.available_width() >= widgets::TWO_COLUMNS {
        2
    } else {
        1
    };
    ui.spacing_mut().item_spacing = egui::vec2(20.0, 2.0);
    ui.columns(count, |columns| {
        for (index, (title, rows)) in SECTIONS.into_iter().enumerate() {
            let ui = &mut columns[index * count / SECTIONS.len()];
            ui.add_space(6.0);
            widgets::section(ui, title);
            for &(key, name, unit) in rows {
                if let Some(rule) = Rules::TABLE.iter().find(|rule| rule.key == key) {
                    ui.horizontal(|ui| row(ui, rule, name, unit, rules));
                }
            }
        }
    });
}

fn row(ui: &mut Ui, rule: &Rule, name: &str, unit: Unit, rules: &mut Rules) {
    let value = (rule.get)(rules);
    let built_in = (rule.get)(&Rules::DEFAULT);
    let colour = if value == built_in {
        theme::TEXT
    } else {
        theme::ACCENT
    };
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().interact_size.x = 64.0;
    widgets::cell(
        ui,
        ui.available_width() - 100.0,
        RichText::new(name).color(colour),
    )
    .on_hover_text(format!(
        "In project.ron this is {}. {}",
        rule.key, rule.help
    ));
    let mut new = match unit {
        Unit::Plain(unit) => widgets::number(ui, name, value, rule.scale, unit),
        Unit::Ticks(ticks) => seconds(ui, rule, name, value, f64::from(ticks) / SECOND as f64),
    };
    let reset = format!("{name}: back to the built-in value");
    if value != built_in && widgets::tool(ui, icons::ARROW_COUNTER_CLOCKWISE, &reset) {
        new = Some(built_in);
    }
    if let Some(new) = new {
        // The field has snapped it to the scale.
        _ = (rule.set)(rules, new);
    }
}

/// A field in seconds for a whole number of steps, each of which lasts `step` seconds.
fn seconds(ui: &mut Ui, rule: &Rule, name: &str, steps: f64, step: f64) -> Option<f64> {
    let mut seconds = steps * step;
    let field = DragValue::new(&mut seconds)
        .speed(step / 4.0)
        .fixed_decimals(2)
        .suffix(" s");
    let is_changed = ui.add(field).accessible_name(name).changed();
    is_changed.then(|| rule.scale.snap(seconds / step))
}
