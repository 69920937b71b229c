//! The phones in the room: the server that they reach, and the runs that they are playing.

use std::collections::HashSet;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use std::time::{Duration, Instant};

use qrcode::QrCode;

use super::{AnalysisInput, Waker};
use crate::phone::{Archive, Interface, News, ServeError, Server};
use crate::play::{Run, Stage};

/// A run that has sent nothing for this long is paused, or its phone is gone.
const SILENCE: Duration = Duration::from_secs(30);
const MAX_LIVE_RUNS: usize = 12;

/// The editor's server, while it listens.
pub struct Room {
    server: Server,
    code: QrCode,
    interfaces: Vec<Interface>,
    news: Receiver<News>,
    /// What the phones were last given, and where its runs go.
    shown: Option<(AnalysisInput, PathBuf)>,
    live: Vec<(Run, Instant)>,
    /// The seeds of the runs that are over, since a last report can come after its run.
    finished: HashSet<u64>,
}

impl Room {
    /// Listens on `wanted` if that is one of `interfaces`, and otherwise on the first of them.
    pub(super) fn open(
        interfaces: Vec<Interface>,
        wanted: Option<IpAddr>,
        waker: Waker,
    ) -> Result<Self, ServeError> {
        let chosen = interfaces.iter().find(|it| Some(it.address) == wanted);
        let address = SocketAddr::new(chosen.unwrap_or(&interfaces[0]).address, 0);
        let (sender, news) = mpsc::channel();
        let server = Server::start(address, move |news| {
            _ = sender.send(news);
            waker.wake();
        })?;
        Ok(Self {
            code: server.qr_code(),
            server,
            interfaces,
            news,
            shown: None,
            live: Vec::new(),
            finished: HashSet::new(),
        })
    }

    /// The address that it listens on.
    pub const fn address(&self) -> IpAddr {
        self.server.address().ip()
    }

    /// The networks that it could listen on.
    pub fn interfaces(&self) -> &[Interface] {
        &self.interfaces
    }

    /// What a phone opens.
    pub fn link(&self) -> &str {
        self.server.link()
    }

    /// The link, for a camera.
    pub const fn qr_code(&self) -> &QrCode {
        &self.code
    }

    /// The runs that are being played, in the order in which they began.
    pub fn live_runs(&self) -> impl Iterator<Item = &Run> {
        self.live.iter().map(|(run, _)| run)
    }

    /// Puts a district on the phones. While it has no spawn, they keep the version before.
    pub(super) fn show(&mut self, input: &AnalysisInput, archive: &Archive) {
        let shown = (input.clone(), archive.folder().to_owned());
        if self.shown.as_ref() == Some(&shown) {
            return;
        }
        self.shown = Some(shown);
        if let Ok(stage) = Stage::playable(&input.district, &input.project.book) {
            self.server.show(&[stage], archive);
        }
    }

    /// Takes what the phones have done.
    pub(super) fn poll(&mut self) -> Vec<News> {
        let news: Vec<News> = self.news.try_iter().collect();
        for news in &news {
            match news {
                News::Live(run) => self.note_live(run),
                News::Kept(run, _) => _ = self.finished.insert(run.replay.setup.seed),
                News::NotKept(_) => {}
            }
        }
        self.live
            .retain(|(run, heard)| heard.elapsed() < SILENCE && !self.finished.contains(&run.seed));
        news
    }

    fn note_live(&mut self, run: &Run) {
        let entry = (run.clone(), Instant::now());
        if let Some(known) = self.live.iter_mut().find(|it| it.0.seed == run.seed) {
            *known = entry;
        } else if self.live.len() < MAX_LIVE_RUNS {
            self.live.push(entry);
        }
    }
}
