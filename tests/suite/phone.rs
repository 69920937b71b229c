//! Districts on their way to a phone, and runs on their way back. `tests/browser` plays the page itself.

use std::assert_matches;
use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::{Arc, mpsc};

use burrow::district::{
    Dir, District, Glyph, Legend, Pos, Rgb, Rhythm, RhythmField, Rulebook, Stepped, TeamTile, Tile,
};
use burrow::editor::starter;
use burrow::format::{Storage, replay};
use burrow::phone::{self, Archive, LinkError, News, ServeError, Server, text};
use burrow::play::{Campaign, Control, Run, Stage};
use burrow::sim::{Feedback, Fingerprint, Outcome, Rating};
use oorandom::Rand32;

use crate::commands::burrow;
use crate::random;
use crate::support::{at, campaign_folder, cases, repository, sketch, with_rhythms};

const MARKUP: &str = "</script><img src=x onerror=alert(1)> ../\"{{districts}}";

pub fn stage(district: &District) -> Arc<Stage> {
    Arc::new(Stage::new(district, &Rulebook::default()))
}

/// The run in which Pip is swiped to the right and left to it for two seconds.
pub fn run_right(stage: Stage, seed: u64) -> Run {
    let mut campaign = Campaign::new(stage, seed).unwrap();
    campaign.control(Control::Swipe(Dir::Right));
    for _ in 0..8 {
        campaign.advance(0.25);
    }
    campaign.run()
}

pub fn run_on(district: &District) -> Run {
    run_right(Stage::new(district, &Rulebook::default()), 7)
}

/// The status and the body of the answer to a request.
pub fn request(link: &str, method: &str, path: &str, body: &str) -> (u16, String) {
    let (address, base) = link["http://".len()..].split_once('/').unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    let base = if path.starts_with('/') {
        ""
    } else {
        &format!("/{base}")
    };
    let mut stream = TcpStream::connect(address).unwrap();
    let length = body.len();
    let head =
        format!("{method} {base}{path} HTTP/1.1\r\nConnection: close\r\nContent-Length: {length}");
    // The server may answer, and close, before a long body is all written.
    _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
    let mut answer = String::new();
    _ = stream.read_to_string(&mut answer);
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), body.to_owned())
}

/// The districts in the body of an answer to `districts`.
pub fn served_stages(body: &str) -> Vec<Stage> {
    Stage::unpack_all(&text::decode(body.split(' ').nth(1).unwrap()).unwrap()).unwrap()
}

struct Room {
    server: Server,
    archive: Archive,
    news: mpsc::Receiver<News>,
    folder: tempfile::TempDir,
}

impl Room {
    fn showing(district: &District) -> Self {
        Self::with_storage(district, Storage::default())
    }

    fn with_storage(district: &District, storage: Storage) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let archive = Archive::new(folder.path().join("runs"), storage);
        let (sender, news) = mpsc::channel();
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        let server = Server::start(address, move |it| _ = sender.send(it)).unwrap();
        server.show(&[stage(district)], &archive);
        Self {
            server,
            archive,
            news,
            folder,
        }
    }

    fn get(&self, path: &str) -> (u16, String) {
        request(self.server.link(), "GET", path, "")
    }

    fn post(&self, path: &str, body: &str) -> u16 {
        request(self.server.link(), "POST", path, body).0
    }

    fn send(&self, run: &Run) -> u16 {
        self.post("run", &text::write_run(run))
    }

    fn has_written_nothing(&self) -> bool {
        fs::read_dir(self.folder.path()).unwrap().count() == 0
    }
}

#[test]
fn a_packed_district_looks_and_plays_as_it_did_and_makes_a_district_again() {
    let made_up = (0..cases(200)).map(random::district);
    for district in starter::campaign().into_iter().chain(made_up) {
        let before = stage(&district);
        let after = Stage::unpack(before.packed()).unwrap();
        assert!(after.level.same_as(&before.level));
        assert_eq!(
            (&after.glyphs, after.palette, after.music),
            (&before.glyphs, before.palette, before.music)
        );
        let (again, book) = after.to_district();
        assert_eq!(Stage::new(&again, &book).packed(), before.packed());
    }
}

#[test]
fn damaged_bytes_are_refused_or_make_a_run_that_can_be_played() {
    let mut rng = Rand32::new(17);
    let [_, _, foundry, ..] = starter::campaign();
    let sound = run_on(&foundry).pack();
    let mut played = 0;
    for _ in 0..cases(1500) {
        let mut bytes = sound.clone();
        for _ in 0..rng.rand_range(1..4) {
            let index = rng.rand_range(0..bytes.len() as u32) as usize;
            match rng.rand_range(0..8) {
                0 => bytes.truncate(index + 1),
                1 => bytes.insert(index, rng.rand_u32() as u8),
                _ => bytes[index] = rng.rand_u32() as u8,
            }
        }
        if let Ok(run) = Run::unpack(&bytes) {
            let (district, book) = run.stage.to_district();
            let level = Stage::new(&district, &book).level;
            assert_eq!(Fingerprint::of(&level), run.replay().fingerprint);
            played += usize::from(run.replay().play(level, |_, _| {}).is_ok());
        }
    }
    assert!(played > 50, "{played}");
}

#[test]
fn a_page_carries_no_notes_and_no_name_as_markup() {
    let mut district = District {
        name: MARKUP.into(),
        notes: "The secret plan".into(),
        ..sketch("PCX")
    };
    district.properties.insert("budget".into(), "secret".into());
    let packed = stage(&district);
    assert!(!String::from_utf8_lossy(packed.packed()).contains("secret"));
    let page = phone::page(&[packed]);
    assert!(!page.contains("onerror") && !page.contains("{{districts}}"));
}

#[test]
fn the_page_with_the_five_districts_is_under_fifty_kilobytes_gzipped() {
    let folder = campaign_folder();
    assert_eq!(burrow(folder.path(), "convert . game.HTML").0, 0);
    let page = fs::read(folder.path().join("game.HTML")).unwrap();
    let gzipped = flate2::read::GzEncoder::new(&page[..], Default::default());
    let size = std::io::BufReader::new(gzipped).bytes().count();
    assert!((30_000..=50_000).contains(&size), "{size}");
}

#[test]
fn a_district_with_no_spawn_makes_no_page() {
    let (folder, _) = crate::support::project_of(&sketch("CX"));
    let (status, _, error) = burrow(folder.path(), "convert a.ron a.html");
    assert_eq!(
        (status, &*error),
        (
            2,
            "burrow: a.html: cannot play Sketch: there is no spawn to start from\n"
        )
    );
}

#[test]
fn even_a_district_full_of_rhythms_fits_in_a_link() {
    let mut rng = Rand32::new(3);
    let mut district = random::noise(5, "h=h=h=o");
    district.name = "迷".repeat(500);
    let legend = Legend::default();
    district.layout.set_rhythms(&legend, |_: Pos| {
        let time = |rhythm: Rhythm, field| {
            rhythm.with(
                field,
                Some(Stepped::from_steps(rng.rand_range(1..200) as u16)),
            )
        };
        RhythmField::ALL.into_iter().fold(Rhythm::NONE, time)
    });
    assert!(district.layout.rhythms.len() > 250);
    let link = phone::link(" https://example.org/burrow/#old ", &stage(&district)).unwrap();
    let code = link.strip_prefix("https://example.org/burrow/#").unwrap();
    let stages = Stage::unpack_all(&text::decode(code).unwrap()).unwrap();
    assert!(link.len() <= 2000 && stages[0].level.same_as(&stage(&district).level));

    let far = format!("https://example.org/{}", "a".repeat(900));
    assert_matches!(
        phone::link(&far, &stage(&district)),
        Err(LinkError::TooLong(_))
    );
    assert_eq!(
        phone::link("game.html", &stage(&district)),
        Err(LinkError::BadAddress)
    );
}

#[test]
fn runs_are_found_in_a_wrapped_and_quoted_mail_and_a_cut_one_is_named() {
    let run = run_on(&sketch("PCX"));
    let sent = text::write_run(&run);
    let (start, end) = sent.split_at(60);
    let mail = format!("Hi. Here: {start}\r\n> {end} And again:\n{}", &sent[..90]);
    let found: Vec<_> = text::read_runs(&mail).collect();
    assert_eq!(found[0].as_ref().unwrap().replay(), run.replay());
    assert_eq!(
        found[1].as_ref().unwrap_err().to_string(),
        "line 3, column 12: this run cannot be read: it is damaged or cut short"
    );
}

#[test]
fn an_archive_keeps_a_run_once_with_its_version_its_rules_and_all_that_was_said() {
    let fan = TeamTile {
        glyph: Glyph('q'),
        name: "Fan".into(),
        colour: Rgb::WHITE,
        acts_like: Tile::Seed,
        mirror: Glyph('q'),
    };
    let mut book = Rulebook {
        legend: Legend::new(vec![fan]).unwrap(),
        ..Rulebook::default()
    };
    book.rules.half_step = Stepped::from_steps(4);
    let mut district = with_rhythms(sketch("P.CX h"), &[(0, 1, "0.5 - 0.2")]);
    district.layout.set_one(at(1, 0), Glyph('q'), &book.legend);
    let sent = run_right(Stage::new(&district, &book), 7);
    let mut run = Run::unpack(&sent.pack()).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::new(folder.path().join("runs"), Storage::default());
    run.feedback.comment = "Fun".into();
    let first = archive.keep(&run).unwrap();
    run.feedback = Feedback {
        rating: Some(Rating::TooEasy),
        ..Feedback::default()
    };
    assert_eq!(archive.keep(&run).unwrap(), first);

    fs::write(archive.folder().join("saved.txt"), text::write_run(&run)).unwrap();
    let loaded = archive.load(&[]).unwrap();
    let [kept] = &loaded.runs[..] else {
        panic!("{loaded:?}")
    };
    let said = &kept.run.replay.feedback;
    assert_eq!(
        (&*said.comment, said.rating),
        ("Fun", Some(Rating::TooEasy))
    );
    assert_eq!((kept.run.outcome, kept.run.ticks), (Some(Outcome::Won), 24));
    assert_eq!(kept.stage.packed(), sent.stage.packed());
}

#[test]
fn a_served_run_is_played_again_and_kept_under_a_name_of_the_servers_own() {
    let district = District {
        name: MARKUP.into(),
        ..sketch("PCX")
    };
    let room = Room::showing(&district);
    let mut run = run_on(&district);
    run.feedback.name = format!("\x1b[2J{MARKUP}");
    assert_eq!(room.send(&run), 200);
    let Ok(News::Kept(played, file)) = room.news.try_recv() else {
        panic!("no run was kept")
    };
    assert_eq!((played.outcome, played.ticks), (Some(Outcome::Won), 24));
    assert_eq!(file.parent(), Some(room.archive.folder()));
    let name = file.file_stem().unwrap().to_str().unwrap();
    assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
    let tester = replay::load(&file).unwrap().feedback.name;
    assert_eq!(tester, format!("[2J{}", &MARKUP[..36]));
}

#[test]
fn without_the_token_there_is_nothing_and_with_it_only_the_page() {
    let district = sketch("PCX");
    let room = Room::showing(&district);
    assert!(room.get("").1.starts_with("<!doctype html>"));
    let token = room.server.link().split('/').nth(3).unwrap();
    let other = Room::showing(&district);
    assert_eq!(token.len(), 32);
    assert!(!other.server.link().contains(token));
    let wrong = format!("/{}/", "0".repeat(32));
    let short = format!("/{}/", &token[..31]);
    for path in ["/", "//", &wrong, &short, "../Cargo.toml", "runs/", "run"] {
        assert_eq!(room.get(path).0, 404, "{path}");
    }
    let run = text::write_run(&run_on(&district));
    assert_eq!(room.post(&format!("{wrong}run"), &run), 404);
    assert!(room.has_written_nothing());
}

#[test]
fn an_oversized_or_forged_run_is_refused_and_writes_nothing() {
    let district = sketch("PCX");
    let room = Room::showing(&district);
    assert_eq!(room.post("run", &"A".repeat(70_000)), 413);
    assert_eq!(room.post("run", "Replay(won: true)"), 400);
    let bomb = format!("burrow-run:{}.", text::encode(&vec![1; 8_000_000]));
    assert_eq!(room.post("run", &bomb), 400);
    assert_eq!(room.send(&run_on(&sketch("P.CX"))), 422);
    for more in [1, Run::LONGEST as usize] {
        let mut past_the_end = run_on(&district);
        past_the_end.inputs.extend(vec![None; more]);
        assert_eq!(room.send(&past_the_end), 400);
    }
    assert!(room.has_written_nothing() && room.news.try_recv().is_err());
}

#[test]
fn a_flood_of_runs_is_cut_off() {
    let district = sketch("PCX");
    let room = Room::showing(&district);
    let refused = (0..250).filter(|_| room.post("run", "") == 429).count();
    assert!((10..=130).contains(&refused), "{refused}");
    assert_eq!(room.get("").0, 200);
}

#[test]
fn a_run_that_cannot_be_written_is_reported_and_its_phone_told_to_try_again() {
    let district = sketch("PCX");
    let full = Storage::with_hook(|_, _| Err(std::io::ErrorKind::StorageFull.into()));
    let room = Room::with_storage(&district, full);
    assert_eq!(room.send(&run_on(&district)), 500);
    assert_matches!(room.news.try_recv(), Ok(News::NotKept(_)));
}

#[test]
fn a_waiting_phone_gets_the_next_edit_and_may_still_send_a_run_of_the_last() {
    let (before, after) = (sketch("PCX"), sketch("PoCX"));
    let room = Room::showing(&before);
    let link = room.server.link().to_owned();
    let waiting = std::thread::spawn(move || request(&link, "GET", "districts?after=1", "").1);
    room.server.show(&[stage(&before)], &room.archive);
    room.server.show(&[stage(&after)], &room.archive);
    let answer = waiting.join().unwrap();
    assert!(answer.starts_with("2 "));
    assert_eq!(served_stages(&answer)[0].packed(), stage(&after).packed());
    assert_eq!(room.send(&run_on(&before)), 200);
}

#[test]
fn the_server_listens_on_one_address_and_only_until_it_is_dropped() {
    let everywhere = Server::start((Ipv4Addr::UNSPECIFIED, 0).into(), |_| {});
    assert_matches!(everywhere.err(), Some(ServeError::EveryNetwork(_)));
    let room = Room::showing(&sketch("PCX"));
    let taken = Server::start(room.server.address(), |_| {});
    assert_matches!(taken.err(), Some(ServeError::CannotListen(..)));
    let mut open = TcpStream::connect(room.server.address()).unwrap();
    drop(room);
    assert!(!matches!(open.read(&mut [0]), Ok(1)));
}

#[test]
fn links_runs_and_archives_that_people_have_stored_still_open() {
    let stored = |name| repository("tests/stored/phone-1").join(name);
    let link = fs::read_to_string(stored("link.txt")).unwrap();
    let code = link.trim().split_once('#').unwrap().1;
    let stages = Stage::unpack_all(&text::decode(code).unwrap()).unwrap();
    for folder in ["runs", "saved"] {
        let loaded = Archive::new(stored(folder), Storage::default())
            .load(&[])
            .unwrap();
        let kept = &loaded.runs[0];
        assert_eq!(kept.stage.packed(), stages[0].packed());
        assert_eq!(kept.run.to_string(), "out of lives at 11.9 s");
        assert_eq!(kept.run.replay.feedback.rating, Some(Rating::Right));
    }
}
