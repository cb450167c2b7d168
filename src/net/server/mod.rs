//! A server: many rooms at one address. Those that nobody is in sleep on disk.

mod charter;
mod limits;
mod log;
mod making;
mod page;
mod quotas;
mod registry;
mod routes;
mod tenant;

use std::{
    io::{self, ErrorKind},
    net::{SocketAddr, TcpListener},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use tokio_util::sync::CancellationToken;

pub use self::limits::Limits;
use self::{
    charter::Charter,
    log::{Log, LogEntry, LogLines},
    making::Made,
    page::Page,
    quotas::Quotas,
    registry::Registry,
};
use super::{
    HostError,
    protocol::{Create, Refused},
    room::{BotPool, Step},
    web::{self, Tasks},
};
use crate::{
    bots::Strategy,
    files::{Document, Error, Format, disk::Lock, folders},
};

const MAX_STRANGERS: usize = 1024;
/// How long a server that is stopping waits for its rooms and guests.
const STOP_TIME: Duration = Duration::from_secs(10);

pub struct Settings {
    pub listen: SocketAddr,
    pub is_behind_proxy: bool,
    /// The first character of every room's id and code, for a proxy to route by.
    pub shard: Option<char>,
    /// The folder with the game for a browser.
    pub web: Option<PathBuf>,
    pub limits: Limits,
}

/// A ruleset that rooms can play, with the generic functions made for it.
pub struct Playable {
    name: &'static str,
    make: fn(&Shared, Document, &Create) -> Result<Made, Refused>,
    wake: fn(Arc<Shared>, Charter) -> Woken,
}

type Woken = Result<Box<dyn Step>, Error>;

impl Playable {
    pub fn of<R: Format + Strategy>() -> Self {
        Self { name: R::NAME, make: making::make::<R>, wake: tenant::wake::<R> }
    }
}

/// What all of a server's tasks share.
struct Shared {
    settings: Settings,
    folder: PathBuf,
    page: Option<Page>,
    rulesets: Vec<Playable>,
    registry: Registry,
    quotas: Quotas,
    bots: BotPool,
    log: Log,
    tasks: Tasks,
    stop: CancellationToken,
}

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
    lines: LogLines,
    /// Keeps other servers out of the folder.
    _lock: Lock,
}

impl Server {
    pub fn open(mut settings: Settings, rulesets: Vec<Playable>) -> Result<Self, HostError> {
        let page = settings.web.as_deref().map(Page::open).transpose()?;
        let (listener, address) = web::bind(settings.listen)
            .map_err(|error| HostError::Listen(settings.listen, error))?;
        settings.listen = address;
        // One that is being sent the game has a file open, too.
        settings.limits.fit_to_open_files(MAX_STRANGERS * if page.is_some() { 2 } else { 1 });
        let folder = folders::data("rooms")?;
        let lock = std::fs::create_dir_all(&folder).and_then(|()| Lock::take(folder.join("lock")));
        let lock = lock.map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => {
                Error::new(format!("another server has the rooms in {}", folder.display()))
                    .with_help("give each server a GRIDLOCK_HOME of its own")
            }
            _ => Error::io("write to", &folder, &error),
        })?;
        let (log, lines) = log::channel();
        let shared = Shared {
            registry: Registry::new(charter::read_all(&folder, &log)?),
            quotas: Quotas::new(&settings.limits),
            bots: BotPool::new()?,
            tasks: Tasks::default(),
            stop: CancellationToken::new(),
            settings,
            folder,
            page,
            rulesets,
            log,
        };
        Ok(Self { listener, shared: Arc::new(shared), lines, _lock: lock })
    }

    /// Serves until SIGTERM or Ctrl-C. `on_ready` gets the address and the folder of the rooms. The
    /// rooms go on however long `write_line` takes over the log.
    pub fn run(
        self,
        on_ready: impl FnOnce(SocketAddr, &std::path::Path),
        write_line: impl FnMut(String) + Send + 'static,
    ) -> io::Result<()> {
        let Self { listener, shared, lines, _lock } = self;
        let (runtime, listener) = web::runtime(listener)?;
        let asked_to_stop = runtime.block_on(async { stop_signal() })?;
        on_ready(shared.settings.listen, &shared.folder);
        let logging = lines.write_with(write_line);
        runtime.block_on(serve(listener, &shared, asked_to_stop));
        runtime.shutdown_background();
        shared.log.write(LogEntry::Stopped);
        logging.finish();
        Ok(())
    }
}

async fn serve(
    listener: tokio::net::TcpListener,
    shared: &Arc<Shared>,
    asked_to_stop: impl Future<Output = ()>,
) {
    shared.log.write(LogEntry::Started {
        listen: shared.settings.listen,
        rooms: shared.registry.len(),
        max_connections: shared.settings.limits.max_connections,
    });
    let (routes, tasks, stop) = (routes::all(shared), shared.tasks.clone(), shared.stop.clone());
    tokio::spawn(web::listen(listener, routes, MAX_STRANGERS, tasks, stop));
    tokio::select! {
        () = asked_to_stop => {}
        () = registry::keep_time(shared) => {}
    }
    shared.stop.cancel();
    // Whatever a guest has been told is on disk, so giving up on a slow room loses nothing.
    let _ = tokio::time::timeout(STOP_TIME, shared.tasks.all_done()).await;
}

/// The handlers are in place when this returns.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
