//! The driver's folder of rounds.
//!
//! A round's name has a hash of all that it is made from. So a driver that resumes comes to the round that was under way,
//! and its tasks that had ended give their results again at once.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use web_time::Instant;
use xxhash_rust::xxh64::xxh64;

use super::executor::Cluster;
use super::task::{self, Assignment, Outcome, ROUND, Report, Round};
use crate::base::{Error, ErrorKind, Result, Tick, VERSION};
use crate::peg::Direction;
use crate::store::{Files, TableInfo, Writer};

/// After so long, the executor is asked again how many workers it has.
const RECOUNT: Duration = Duration::from_secs(30);

pub struct Rounds<'a> {
    pub cluster: Cluster<'a>,
    pub files: Files,
    store: PathBuf,
    workers: usize,
    counted: Instant,
}

impl<'a> Rounds<'a> {
    /// For the store that `writer` has. The workers are checked before anything else is done.
    pub fn open(cluster: Cluster<'a>, writer: &Writer) -> Result<Self> {
        let absolute =
            |path: &Path| std::path::absolute(path).map_err(|cause| Error::io("find", path, cause));
        let store = absolute(writer.files.place())?;
        let name =
            format!("lastpeg-tasks-{:012x}", xxh64(store.as_os_str().as_encoded_bytes(), 0) >> 16);
        let folder = cluster.scratch.map_or(Ok(store.clone()), absolute)?.join(name);
        fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
        let check = || {
            if !store.starts_with(folder.parent().unwrap_or(&folder)) {
                cluster.executor.workers(&store)?;
            }
            cluster.executor.workers(&folder)
        };
        let workers = check().inspect_err(|_| drop(fs::remove_dir(&folder)))?.max(1);
        Ok(Self {
            cluster,
            files: Files::in_folder(folder),
            store,
            workers,
            counted: Instant::now(),
        })
    }

    /// How many tasks to have: as many for each worker, and at least `least`.
    pub fn tasks(&mut self, least: usize) -> Result<usize> {
        if self.counted.elapsed() > RECOUNT {
            (self.workers, self.counted) =
                (self.cluster.executor.workers(self.files.place())?.max(1), Instant::now());
        }
        Ok(least.max(1).next_multiple_of(self.workers))
    }

    /// Has `step` made from what `info` lists. Each task gets one of the `shares`, unless this round was begun before.
    pub fn run(
        &mut self,
        (writer, direction, info): (&Writer, Direction, &TableInfo),
        step: Assignment,
        shares: impl FnOnce(&mut Self, &mut Assignment) -> Result<Vec<Vec<u64>>>,
        tick: Tick,
    ) -> Result<Vec<Outcome>> {
        let (identity, info) = (writer.manifest.identity.clone(), info.clone());
        let mut round = Round {
            version: VERSION.to_owned(),
            store: self.store.clone(),
            identity,
            direction,
            info,
            step,
        };
        let described = serde_json::to_vec(&round)
            .map_err(|cause| Error::input(format_args!("{}: {cause}", self.store.display())))?;
        let folder = self.files.path(&format!("{ROUND}-{:016x}", xxh64(&described, 0)));
        let tasks = match task::get::<(usize, Round)>(&folder.join(ROUND))? {
            Some((tasks, _)) => tasks,
            None => {
                remove(&folder)?;
                fs::create_dir(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
                let shares = shares(self, &mut round.step)?;
                (0..).zip(&shares).try_for_each(|(nth, share)| {
                    task::put(&folder.join(format!("task-{nth}")), share)
                })?;
                task::put(&folder.join(ROUND), &(shares.len(), round)).map(|()| shares.len())?
            }
        };
        let mut outcomes = Vec::from_iter((0..tasks).map(|_| None));
        self.cluster.executor.submit(&folder, tasks)?;
        while outcomes.iter().any(Option::is_none) {
            for (nth, report) in self.cluster.executor.results()? {
                let report = serde_json::from_str::<Report>(&report).map_err(Error::internal)?;
                let outcome =
                    report.map_err(|(kind, cause)| Error::new(kind, cause).at("on a worker"))?;
                *outcomes.get_mut(nth).ok_or_else(|| Error::internal("a result has no task"))? =
                    Some(outcome);
                tick(1.0 / tasks as f64)?;
            }
            tick(0.0)?;
        }
        Ok(outcomes.into_iter().flatten().collect())
    }

    /// Removes each round, and each other file, that is not `needed`.
    pub fn clear(&self, needed: impl Fn(&str) -> bool) -> Result<()> {
        self.files
            .names()?
            .iter()
            .filter(|name| !needed(name))
            .try_for_each(|name| remove(&self.files.path(name)))
    }

    /// Removes the folder if the search has ended, or if what it has is damaged. The next run then goes on from the store.
    pub fn close<T>(self, outcome: Result<T>) -> Result<T> {
        match outcome {
            Ok(value) => remove(self.files.place()).map(|()| value),
            Err(error) if error.kind() == ErrorKind::Damaged => {
                remove(self.files.place())?;
                Err(error.reworded(|cause| format!("{cause}; the same call goes on without it")))
            }
            error => error,
        }
    }
}

/// A second run of some task may still be writing there. It can begin no file once the folder has another name.
fn remove(path: &Path) -> Result<()> {
    let aside = path.with_extension("removed");
    let clear = |path: &Path| fs::remove_dir_all(path).or_else(|_| fs::remove_dir_all(path));
    let removed = match path.is_dir() {
        true if path == aside => clear(path),
        true => clear(&aside)
            .or(Ok(()))
            .and_then(|()| fs::rename(path, &aside))
            .and_then(|()| clear(&aside)),
        false => fs::remove_file(path),
    };
    match removed {
        Err(cause) if path.exists() => Err(Error::io("remove", path, cause)),
        _ => Ok(()),
    }
}
