//! What the server answers. It reads nothing from the disk to do so.
//!
//! | Under `/TOKEN/` | Is |
//! | --- | --- |
//! | `GET` | The page |
//! | `GET districts?after=N` | The number of their version and the districts, as soon as that is not `N` |
//! | `POST live` | A run that is being played |
//! | `POST run` | A run that is over |

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::{Method, Request, Response, StatusCode, header};
use tokio::sync::watch;
use tokio::time::timeout;

use super::quota::Quota;
use super::{News, PATIENCE};
use crate::analysis::testers::TesterRun;
use crate::phone::{Archive, page, text};
use crate::play::{Run, Stage};

/// The most bytes in a run's text. A usual one has under a thousand.
const MAX_BODY: usize = 64 * 1024;
const MAX_RUNS: u32 = 2000;
const RUNS_A_MINUTE: u32 = 120;
const LIVE_REPORTS_A_SECOND: u32 = 100;
/// How long a phone is kept waiting for an edit before it must ask again.
const LONG_POLL: Duration = Duration::from_secs(20);
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

/// Whom the site tells its news.
pub type Tell = Box<dyn Fn(News) + Send + Sync>;

/// Why a request is not met. The page shows this to the tester.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("There is nothing here. Scan the code again.")]
    NotFound,
    #[error("The editor has no district to play yet.")]
    NothingShown,
    #[error("That run is too large.")]
    TooLarge,
    #[error("That is not a run.")]
    Malformed,
    #[error("The editor did not offer the district of that run. Copy the run instead.")]
    NotOffered,
    #[error("Too many runs are coming at once.")]
    TooOften,
    #[error("The editor takes no more runs until it is asked to serve again.")]
    Full,
    #[error("The editor could not write that run.")]
    NotKept,
}

impl Refusal {
    const fn status(&self) -> StatusCode {
        match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::NothingShown => StatusCode::SERVICE_UNAVAILABLE,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::NotOffered => StatusCode::UNPROCESSABLE_ENTITY,
            Self::TooOften | Self::Full => StatusCode::TOO_MANY_REQUESTS,
            Self::NotKept => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

/// The districts that phones should have. Version 0 is none.
#[derive(Default)]
struct Shown {
    version: u64,
    districts: String,
}

/// What may still be taken from phones.
struct Intake {
    /// Every version that has been shown, packed, with the archive for its runs.
    offered: HashMap<Vec<u8>, Archive>,
    runs: Quota,
    live_reports: Quota,
    kept: u32,
}

/// The pages and the state behind one token.
pub struct Site {
    token: String,
    shown: watch::Sender<Shown>,
    intake: Mutex<Intake>,
    tell: Tell,
}

impl Site {
    /// A site with a fresh token, and nothing to play yet.
    pub fn new(tell: Tell) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let intake = Intake {
            offered: HashMap::new(),
            runs: Quota::new(RUNS_A_MINUTE, Duration::from_secs(60)),
            live_reports: Quota::new(LIVE_REPORTS_A_SECOND, Duration::from_secs(1)),
            kept: 0,
        };
        Ok(Self {
            token: format!("{:032x}", u128::from_le_bytes(secret)),
            shown: watch::Sender::default(),
            intake: Mutex::new(intake),
            tell,
        })
    }

    /// The secret that every path starts with.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// Offers some districts in place of those before.
    pub fn show(&self, stages: &[Arc<Stage>], archive: &Archive) {
        let offer = |stage: &Arc<Stage>| (stage.packed().to_vec(), archive.clone());
        self.intake().offered.extend(stages.iter().map(offer));
        let districts = page::encode(stages);
        self.shown.send_if_modified(|shown| {
            let is_new = shown.districts != districts;
            if is_new {
                shown.version += 1;
                shown.districts = districts;
            }
            is_new
        });
    }

    /// The response to a request.
    pub async fn answer(&self, request: Request<Incoming>) -> Response<String> {
        let (status, (kind, body)) = match self.route(request).await {
            Ok(content) => (StatusCode::OK, content),
            Err(refusal) => (refusal.status(), (PLAIN_TEXT, refusal.to_string())),
        };
        Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, kind)
            .header(header::CACHE_CONTROL, "no-store")
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .body(body)
            .expect("the headers are constants")
    }

    /// The type and the text of what a request asks for.
    async fn route(&self, request: Request<Incoming>) -> Result<(&'static str, String), Refusal> {
        let (head, body) = request.into_parts();
        let path = head.uri.path().strip_prefix('/').unwrap_or_default();
        let (_, name) = (path.split_once('/'))
            .filter(|(token, _)| self.is_token(token))
            .ok_or(Refusal::NotFound)?;
        let text = match (head.method, name) {
            (Method::GET, "") => return Ok(("text/html; charset=utf-8", self.page()?)),
            (Method::GET, "districts") => self.districts(head.uri.query()).await,
            (Method::POST, "live") => self.take_live(body).await?,
            (Method::POST, "run") => self.take_run(body).await?,
            _ => return Err(Refusal::NotFound),
        };
        Ok((PLAIN_TEXT, text))
    }

    /// It takes as long however much of a guess is right.
    fn is_token(&self, guess: &str) -> bool {
        let pairs = guess.bytes().zip(self.token.bytes());
        guess.len() == self.token.len() && pairs.fold(0, |all, (a, b)| all | (a ^ b)) == 0
    }

    fn page(&self) -> Result<String, Refusal> {
        match &*self.shown.borrow() {
            Shown { version: 0, .. } => Err(Refusal::NothingShown),
            shown => Ok(page::fill(&shown.districts, Some(shown.version))),
        }
    }

    async fn districts(&self, query: Option<&str>) -> String {
        let known = query.and_then(|query| query.strip_prefix("after=")?.parse::<u64>().ok());
        let mut edits = self.shown.subscribe();
        _ = timeout(LONG_POLL, edits.wait_for(|it| Some(it.version) != known)).await;
        let shown = self.shown.borrow();
        format!("{} {}", shown.version, shown.districts)
    }

    async fn take_live(&self, body: Incoming) -> Result<String, Refusal> {
        if !self.intake().live_reports.take() {
            return Err(Refusal::TooOften);
        }
        let (run, _) = self.read_run(body).await?;
        (self.tell)(News::Live(run));
        Ok(String::new())
    }

    async fn take_run(&self, body: Incoming) -> Result<String, Refusal> {
        if !self.intake().runs.take() {
            return Err(Refusal::TooOften);
        }
        let (run, archive) = self.read_run(body).await?;
        if self.intake().kept >= MAX_RUNS {
            return Err(Refusal::Full);
        }
        let played = TesterRun::new(run.replay(), Arc::clone(&run.stage.level));
        // The page stops recording when a run ends.
        let played = (played.ok())
            .filter(|played| played.ticks > 0 && played.ticks == run.inputs.len() as u64)
            .ok_or(Refusal::Malformed)?;
        let path = archive.keep(&run).map_err(|error| {
            (self.tell)(News::NotKept(error));
            Refusal::NotKept
        })?;
        self.intake().kept += 1;
        (self.tell)(News::Kept(played, path));
        Ok(String::new())
    }

    /// The run in a request, if it is of a district that was offered, and where it belongs.
    async fn read_run(&self, body: Incoming) -> Result<(Run, Archive), Refusal> {
        if body.size_hint().lower() > MAX_BODY as u64 {
            return Err(Refusal::TooLarge);
        }
        let bytes = match timeout(PATIENCE, Limited::new(body, MAX_BODY).collect()).await {
            Ok(Ok(body)) => body.to_bytes(),
            Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(Refusal::TooLarge),
            _ => return Err(Refusal::Malformed),
        };
        let source = String::from_utf8_lossy(&bytes);
        let run = text::read_runs(&source).next().and_then(Result::ok);
        let run = run.ok_or(Refusal::Malformed)?;
        let archive = self.intake().offered.get(run.stage.packed()).cloned();
        Ok((run, archive.ok_or(Refusal::NotOffered)?))
    }

    fn intake(&self) -> MutexGuard<'_, Intake> {
        self.intake.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
