//! A question to a server that is asked again and again, for as long as a menu shows the answer.

use std::time::Duration;

use bevy::{platform::time::Instant, tasks::ConditionalSendFuture};
use tokio::sync::{Semaphore, oneshot};

use crate::{
    client::pacing::{self, Pace},
    net,
};

/// From an answer to the next question.
const PAUSE: Duration = Duration::from_secs(8);

/// A server takes only so many connections from one address.
static AT_ONCE: Semaphore = Semaphore::const_new(8);

pub struct Inquiry<T> {
    /// `None` until the server has answered. It stands until the next one comes.
    pub answer: Option<T>,
    state: State<T>,
}

enum State<T> {
    Due,
    Asking(oneshot::Receiver<T>),
    Answered(Instant),
}

impl<T> Default for Inquiry<T> {
    fn default() -> Self {
        Self { answer: None, state: State::Due }
    }
}

impl<T: Send + 'static> Inquiry<T> {
    /// Takes an answer that has come, or else asks the `question` if that is due.
    pub fn follow<F>(&mut self, pace: &mut Pace, question: impl FnOnce() -> F)
    where
        F: ConditionalSendFuture<Output = T> + 'static,
    {
        match &mut self.state {
            State::Asking(coming) => {
                if let Ok(answer) = coming.try_recv() {
                    (self.answer, self.state) = (Some(answer), State::Answered(Instant::now()));
                    pace.keep_going();
                }
            }
            State::Answered(time) if time.elapsed() < PAUSE => {
                pace.wake_within(PAUSE.saturating_sub(time.elapsed()));
            }
            State::Due | State::Answered(_) => self.state = State::Asking(ask(question())),
        }
    }
}

fn ask<T: Send + 'static>(
    question: impl ConditionalSendFuture<Output = T> + 'static,
) -> oneshot::Receiver<T> {
    let (reply, answer) = oneshot::channel();
    net::spawn(async move {
        let _place = AT_ONCE.acquire().await;
        if !reply.is_closed() {
            let _ = reply.send(question.await);
            pacing::wake();
        }
    });
    answer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_answer_is_waited_for_and_not_asked_for_again() {
        let (mut inquiry, mut pace) = (Inquiry::default(), Pace::default());
        let (answer, slow) = oneshot::channel();
        inquiry.follow(&mut pace, || async { slow.await.unwrap() });
        let mut answer = Some(answer);
        while inquiry.answer.is_none() {
            inquiry.follow(&mut pace, || -> std::future::Ready<u8> { panic!("asked again") });
            answer.take().map(|answer| answer.send(7));
        }
        assert_eq!(inquiry.answer, Some(7));
    }
}
