//! `lastpeg serve` and `lastpeg play`, as their users run them. The page itself is tested in a
//! browser by `.ci/web`.

mod coach;
#[cfg(feature = "serve")]
mod guards;
#[cfg(feature = "serve")]
mod routes;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(feature = "serve")]
mod server;
mod terminal;
