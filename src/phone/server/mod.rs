//! Offers the page on one address, keeps it up to date, and takes the runs that come back.

mod quota;
mod site;

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use qrcode::{EcLevel, QrCode};
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, oneshot};

use self::site::Site;
use super::Archive;
use crate::analysis::testers::TesterRun;
use crate::format::FileError;
use crate::play::{Run, Stage};

const MAX_CONNECTIONS: usize = 128;
/// The most bytes in a request's line and headers.
const MAX_HEAD: usize = 16 * 1024;
/// How long a phone may take over a request's head, and again over its body.
const PATIENCE: Duration = Duration::from_secs(10);

/// Something that a phone has done.
#[derive(Debug)]
pub enum News {
    /// A run is being played, and has come this far.
    Live(Run),
    /// A run has come back, or what its tester says has changed. It is in this file.
    Kept(TesterRun, PathBuf),
    /// A run could not be written. Its phone will try again.
    NotKept(FileError),
}

/// Why the server did not start.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("{0} stands for every network; choose one of this computer's addresses")]
    EveryNetwork(std::net::IpAddr),
    #[error("cannot listen on {0}: {1}")]
    CannotListen(SocketAddr, io::Error),
}

/// A web server for testers' phones. It listens until it is dropped.
pub struct Server {
    address: SocketAddr,
    link: String,
    site: Arc<Site>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Listens on an address, or on any free port of it if its port is 0. `tell` is called on the
    /// server's thread.
    pub fn start(
        address: SocketAddr,
        tell: impl Fn(News) + Send + Sync + 'static,
    ) -> Result<Self, ServeError> {
        if address.ip().to_canonical().is_unspecified() {
            return Err(ServeError::EveryNetwork(address.ip()));
        }
        Self::listen(address, Box::new(tell)).map_err(|it| ServeError::CannotListen(address, it))
    }

    fn listen(address: SocketAddr, tell: site::Tell) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = runtime.block_on(TcpListener::bind(address))?;
        let address = listener.local_addr()?;
        let site = Arc::new(Site::new(tell)?);
        runtime.spawn(accept(listener, Arc::clone(&site)));
        let (stop, stopped) = oneshot::channel();
        // Dropping the runtime closes the listener and every connection.
        let thread = std::thread::Builder::new().spawn(move || _ = runtime.block_on(stopped))?;
        Ok(Self {
            address,
            link: format!("http://{address}/{}/", site.token()),
            site,
            running: Some((stop, thread)),
        })
    }

    /// Where it listens.
    pub const fn address(&self) -> SocketAddr {
        self.address
    }

    /// The page's address, with the token that lets a phone in.
    pub fn link(&self) -> &str {
        &self.link
    }

    /// The link, for a camera.
    pub fn qr_code(&self) -> QrCode {
        QrCode::with_error_correction_level(&self.link, EcLevel::L).expect("a link is short")
    }

    /// Puts some districts on every phone. Runs of them are kept in `archive`.
    pub fn show(&self, stages: &[Arc<Stage>], archive: &Archive) {
        self.site.show(stages, archive);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // The system may be out of files for a while.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        _ = stream.set_nodelay(true);
        let site = Arc::clone(&site);
        tokio::spawn(async move {
            let answer = |request| async { Ok::<_, Infallible>(site.answer(request).await) };
            // A phone that goes away is no news.
            _ = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_buf_size(MAX_HEAD)
                .serve_connection(TokioIo::new(stream), service_fn(answer))
                .await;
            drop(place);
        });
    }
}
