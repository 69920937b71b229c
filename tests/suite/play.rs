//! A run as a person plays it, with no window.

use burrow::district::{Dir, Rulebook};
use burrow::editor::starter;
use burrow::play::{Campaign, Control, Hud, Session, Stage, Summary, Swipe, Urgency};
use burrow::sim::{Setup, Tick};

use crate::support::{at, level, sketch};

/// A run whose clock has been started.
fn session(rows: &str) -> Session {
    let mut session = Session::play(level(&sketch(rows)), Setup::default()).unwrap();
    session.control(Control::Pause);
    session
}

/// Lets a second pass in `frames` frames, and returns the ticks that it held.
fn second(session: &mut Session, frames: u32) -> Tick {
    let before = session.game().time;
    for _ in 0..frames {
        session.advance(1.0 / f64::from(frames));
    }
    session.game().time - before
}

#[test]
fn a_second_is_sixty_ticks_at_any_frame_rate_and_a_stall_is_not_made_up() {
    for frames in [8, 32, 64, 128] {
        assert_eq!(second(&mut session("P.CX"), frames), 60, "{frames}");
    }
    assert_eq!(second(&mut session("P.CX"), 1), 15);
}

#[test]
fn pause_step_slower_faster_and_restart_each_do_their_own_thing() {
    let mut session = session("P.CX");
    let mut after = |control| {
        session.control(control);
        (second(&mut session, 64), session.game().time)
    };
    assert_eq!(after(Control::Slower), (30, 30));
    assert_eq!(after(Control::Faster), (60, 90));
    assert_eq!(after(Control::Faster), (120, 210));
    assert_eq!(after(Control::Pause), (0, 210));
    assert_eq!(after(Control::Step), (1, 211));
    assert_eq!(after(Control::Restart), (0, 0));
    assert_eq!(after(Control::Pause), (120, 120));
}

#[test]
fn the_display_follows_the_run() {
    let mut session = session("PoC......X");
    assert_eq!(Hud::of(&session).urgency, Urgency::NotStarted);
    session.control(Control::Press(Dir::Right));
    second(&mut session, 64);
    let hud = Hud::of(&session);
    assert_eq!(
        (hud.seeds, hud.urgency, hud.advice),
        (1, Urgency::Running, "Run for the portal!")
    );
    assert_eq!(session.bursts(Default::default()).count(), 1);
    second(&mut session, 64);
    assert_eq!(
        Summary::of(session.game()).unwrap().figures,
        "1.8 s  ·  1 seed  ·  score 10  ·  34.6 s to spare"
    );
}

#[test]
fn a_campaign_waits_for_a_key_moves_on_after_a_win_and_records_each_run_once() {
    let stage = |district| Stage::new(&district, &Rulebook::default());
    let mut campaign = Campaign::new(stage(sketch("PCX")), 1).unwrap();
    campaign.push(stage(starter::template())).unwrap();
    assert!(campaign.push(stage(sketch("CX"))).is_err());
    campaign.advance(0.25);
    assert_eq!(
        (campaign.session().game().time, campaign.next_index()),
        (0, 0)
    );
    campaign.control(Control::Press(Dir::Right));
    for _ in 0..4 {
        campaign.advance(0.25);
    }
    campaign.begin(campaign.next_index());
    assert_eq!((campaign.index(), campaign.take_runs().len()), (1, 1));
}

#[test]
fn a_swipe_keeps_pip_going_to_its_turn_and_a_tap_stops_him_on_the_next_tile() {
    let mut session = session("P.......C ###.##### ###.##### ###.##### ###.##### ###X#####");
    session.control(Control::Swipe(Dir::Right));
    session.advance(0.1);
    session.control(Control::Swipe(Dir::Down));
    second(&mut session, 64);
    session.control(Control::Stop);
    second(&mut session, 64);
    assert_eq!(session.game().pip.at, at(3, 3));
}

#[test]
fn a_swipe_ends_with_the_life_that_it_lost() {
    let mut session = session("PhCX");
    session.control(Control::Swipe(Dir::Right));
    second(&mut session, 64);
    assert_eq!((session.game().lives, session.game().pip.at), (2, at(0, 0)));
}

#[test]
fn one_drag_steers_many_turns_and_neither_a_slant_nor_a_tremble_is_one() {
    let mut swipe = Swipe::new([0.0, 0.0]);
    let path = [[7., 1.], [9., 9.], [20., 13.], [21., 30.], [5., 31.]];
    let controls = path.map(|point| swipe.move_to(point));
    let [right, down, left] = [Dir::Right, Dir::Down, Dir::Left]
        .map(Control::Swipe)
        .map(Some);
    assert_eq!(controls, [right, None, None, down, left]);
    assert_eq!(swipe.lift(), None);

    let mut tap = Swipe::new([0.0, 0.0]);
    assert_eq!(tap.move_to([3.0, -4.0]), None);
    assert_eq!(tap.lift(), Some(Control::Stop));
}
