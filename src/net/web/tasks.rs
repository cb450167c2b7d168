//! Counts the tasks that have to finish before the process may end.

use tokio::sync::watch;

#[derive(Clone, Default)]
pub struct Tasks(watch::Sender<()>);

/// Its task counts for as long as it is kept.
pub struct Running(
    #[expect(dead_code, reason = "it is only there to be dropped")] watch::Receiver<()>,
);

impl Tasks {
    pub fn start(&self) -> Running {
        Running(self.0.subscribe())
    }

    pub async fn all_done(&self) {
        self.0.closed().await;
    }
}
