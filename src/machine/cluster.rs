//! The pipes to `cluster/greenfly_dask.py`, which carries pieces of work without reading them.
//!
//! The driver starts one program as the *leader*. That reads the flags and the files, cuts the job
//! into pieces, and writes the results, just as it does alone. Each piece goes to a program
//! started as a *worker*. Both have the same version, so the format is free to change.
//!
//! A frame is `MARK`, a number, a length and that many bytes; both numbers are little-endian
//! `u64`s. The leader's frame 0 is what all pieces share, and is answered with the number of
//! workers. Every later frame is a piece. Frame `FAILURE` says why the driver gave up. A worker
//! reads frame 0 and a piece, and writes the bare answer.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, process, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::machine::signals::StopFlag;

const ROLE: &str = "GREENFLY_CLUSTER_ROLE";

/// Starts a frame. It is a control character, so no line of results on stdout starts with it.
const MARK: u8 = 0x1e;

const FAILURE: u64 = u64::MAX;

/// With this many pieces out for each worker, none waits for a slower one.
const PIECES_PER_WORKER: usize = 4;
const BETWEEN_LOOKS_AT_SIGNALS: Duration = Duration::from_millis(100);

const NO_DRIVER: &str = "the cluster's driver has gone";
pub const DAMAGED: &str = "a piece of work was damaged on its way";

pub fn is_leader() -> bool {
    env::var_os(ROLE).is_some_and(|role| role == "leader")
}

pub fn is_worker() -> bool {
    env::var_os(ROLE).is_some_and(|role| role == "worker")
}

/// The leader's end of the pipes.
pub struct Cluster {
    answers: Receiver<(u64, Vec<u8>)>,
    stop: StopFlag,
    sent: u64,
    pub most_at_once: usize,
}

impl Cluster {
    /// `threads` limits the pieces that are out at once.
    pub fn connect(shared: &[u8], threads: Option<usize>, stop: &StopFlag) -> Result<Self> {
        let (sender, answers) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || while read_frame().is_ok_and(|frame| sender.send(frame).is_ok()) {})?;
        let mut cluster = Self { answers, stop: stop.clone(), sent: 0, most_at_once: 1 };
        cluster.send(shared)?;
        let workers: usize = String::from_utf8(cluster.receive()?.1)?.parse().context(DAMAGED)?;
        cluster.most_at_once = threads.unwrap_or(PIECES_PER_WORKER * workers.max(1));
        Ok(cluster)
    }

    /// Sends every piece to a worker, and hands over the answers in the order of the pieces.
    pub fn map(
        &mut self,
        mut pieces: impl Iterator<Item = Vec<u8>>,
        mut take: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let (mut awaited, mut early) = (self.sent, BTreeMap::new());
        loop {
            let room = self.most_at_once - (self.sent - awaited) as usize;
            pieces.by_ref().take(room).try_for_each(|piece| self.send(&piece))?;
            if awaited == self.sent {
                return Ok(());
            }
            early.extend([self.receive()?]);
            while let Some(answer) = early.remove(&awaited) {
                take(&answer)?;
                awaited += 1;
            }
        }
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        let [number, length] = [self.sent, bytes.len() as u64].map(u64::to_le_bytes);
        let mut out = io::stdout().lock();
        let written =
            [&[MARK][..], &number, &length, bytes].iter().try_for_each(|part| out.write_all(part));
        self.sent += 1;
        written.and_then(|()| out.flush()).context(NO_DRIVER)
    }

    fn receive(&self) -> Result<(u64, Vec<u8>)> {
        loop {
            let answer = self.answers.recv_timeout(BETWEEN_LOOKS_AT_SIGNALS);
            self.stop.check()?;
            match answer {
                Ok((FAILURE, cause)) => bail!(String::from_utf8_lossy(&cause).into_owned()),
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Disconnected) => bail!(NO_DRIVER),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

/// Answers one piece, with what `work` makes of the shared bytes and the piece's.
pub fn serve(work: fn(&[u8], &[u8]) -> Result<Vec<u8>>) -> Result<()> {
    let (shared, piece) = (read_frame().context(DAMAGED)?.1, read_frame().context(DAMAGED)?.1);
    // The pipe closes if the Dask worker dies, and then nobody wants the answer.
    thread::Builder::new().spawn(|| {
        let _ = io::stdin().read(&mut [0]);
        process::exit(1);
    })?;
    let mut out = io::stdout().lock();
    out.write_all(&work(&shared, &piece)?)?;
    Ok(out.flush()?)
}

fn read_frame() -> Result<(u64, Vec<u8>)> {
    let (mut input, mut mark, mut head) = (io::stdin().lock(), [0], [[0; 8]; 2]);
    input.read_exact(&mut mark)?;
    input.read_exact(head.as_flattened_mut())?;
    let ([number, length], mut bytes) = (head.map(u64::from_le_bytes), Vec::new());
    input.take(length).read_to_end(&mut bytes)?;
    ensure!(mark == [MARK] && bytes.len() as u64 == length, DAMAGED);
    Ok((number, bytes))
}
