//! `burrow serve`, and `burrow convert` to a web page.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, SystemTime};

use qrcode::render::unicode::Dense1x2;

use super::{Outcome, Status, args, districts_at, print_error};
use crate::format::{self, Diagnostic, FileError, Project, Storage, disk};
use crate::phone::{self, Archive, News, Server};
use crate::play::Stage;

/// How often the files are looked at for a change.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// `burrow convert FOLDER OUT.html`.
pub fn export(input: &Path, output: &Path) -> Outcome {
    Storage::default().write(output, phone::page(&stages_at(input)?).as_bytes())?;
    Ok(Status::Fine)
}

/// Runs `burrow serve`, until it is interrupted.
pub fn serve(args: &args::Serve, out: &mut impl Write) -> Outcome {
    let path = &args.path;
    let mut seen = stamps(path);
    let stages = stages_at(path)?;
    let runs = args.replays.clone().unwrap_or_else(|| runs_folder(path));
    let archive = Archive::new(runs, Storage::default());
    let host = args.host.unwrap_or_else(|| phone::interfaces()[0].address);
    let (sender, news) = mpsc::channel();
    let server = Server::start(SocketAddr::new(host, args.port), move |it| {
        _ = sender.send(it)
    })?;
    server.show(&stages, &archive);
    print_invitation(&server, out)?;
    if host.is_loopback() {
        print_error("no phone can reach this address; to choose another, give --host");
    }
    loop {
        match news.recv_timeout(WATCH_INTERVAL) {
            Ok(News::Kept(run, file)) => {
                // Testers are still served when nobody reads the output.
                _ = writeln!(out, "{}: {run}", file.display()).and_then(|()| out.flush());
            }
            Ok(News::NotKept(error)) => print_error(error),
            Ok(News::Live(_)) | Err(_) => {}
        }
        let now = stamps(path);
        if now != seen {
            seen = now;
            match stages_at(path) {
                Ok(stages) => server.show(&stages, &archive),
                Err(error) => print_error(error),
            }
        }
    }
}

/// Where the project of a district or a folder keeps its testers' runs.
pub fn runs_folder(path: &Path) -> PathBuf {
    home(path).join(Archive::FOLDER)
}

/// The districts at a path, each of which can be played.
fn stages_at(path: &Path) -> Result<Vec<Arc<Stage>>, FileError> {
    let playable = |file: PathBuf| {
        let (district, project) = format::open(&file)?;
        Stage::playable(&district, &project.book)
            .map_err(|cause| Diagnostic::new(cause).in_file(&file))
    };
    let files = districts_at(path)?;
    if files.is_empty() {
        return Err(Diagnostic::new("is a project's rules; name its folder").in_file(path));
    }
    files.into_iter().map(playable).collect()
}

/// The folder of a district, or the folder itself.
pub fn home(path: &Path) -> &Path {
    if path.is_dir() {
        path
    } else {
        disk::folder_of(path)
    }
}

/// The name, time and size of each file that the districts at a path are read from.
fn stamps(path: &Path) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let stamp = |file: PathBuf| {
        let metadata = file.metadata().ok();
        (
            file,
            metadata.and_then(|it| Some((it.modified().ok()?, it.len()))),
        )
    };
    let districts = districts_at(path).unwrap_or_default().into_iter();
    districts
        .chain(Project::path_in(home(path)))
        .map(stamp)
        .collect()
}

fn print_invitation(server: &Server, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", server.link())?;
    // Blocks stand for the light squares, so a terminal is told to show them white on black.
    let code = (server.qr_code().render())
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    let (start, end) = if io::stdout().is_terminal() {
        ("\x1b[97;40m", "\x1b[0m")
    } else {
        ("", "")
    };
    for line in code.lines() {
        writeln!(out, "{start}{line}{end}")?;
    }
    out.flush()
}
