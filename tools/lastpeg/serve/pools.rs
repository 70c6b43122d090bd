//! A pool of threads for each question at work. In a shared one, a quick question's parallel steps
//! would queue behind a slow question's.

use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use lastpeg::base::lock;

/// How many idle pools are kept, since starting threads takes longer than a lookup.
const KEPT: usize = 4;

#[derive(Default)]
pub struct Pools {
    idle: Mutex<Vec<ThreadPool>>,
}

impl Pools {
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, ThreadPoolBuildError> {
        let new = || ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
        let idle = lock(&self.idle).pop();
        let pool = idle.map_or_else(new, Ok)?;
        let result = pool.install(work);
        let mut idle = lock(&self.idle);
        if idle.len() < KEPT {
            idle.push(pool);
        }
        Ok(result)
    }
}
