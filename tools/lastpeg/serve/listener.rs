//! Takes connections, and makes room for each among those that are open.

use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::sleep;

use super::connection::{Exchange, Patience, converse};

/// How long to wait when there is no file to spare.
const PAUSE: Duration = Duration::from_millis(50);

/// Serves for as long as the program runs. Once the connections are too many, each new one takes the
/// place of the client that has kept the server waiting longest, so slow clients can't lock others out.
pub async fn serve(listener: TcpListener, routes: Router, patience: Patience) -> ! {
    let (mut open, most) = (Vec::<(Exchange, JoinHandle<()>)>::new(), most_connections());
    loop {
        let accepted = listener.accept().await;
        open.retain(|(_, task)| !task.is_finished());
        if accepted.is_err() || open.len() >= most {
            let waiting = open.iter().map(|(exchange, _)| exchange.waiting_since()).zip(0..);
            if let Some((_, index)) = waiting.filter(|(since, _)| since.is_some()).min() {
                let (_, task) = open.swap_remove(index);
                task.abort();
                // Its file is closed once it has ended.
                drop(task.await);
            }
        }
        let Ok((stream, _)) = accepted else {
            sleep(PAUSE).await;
            continue;
        };
        let exchange = Exchange::new();
        let task = tokio::spawn(converse(stream, routes.clone(), exchange.clone(), patience));
        open.push((exchange, task));
    }
}

/// Three quarters of the files that may be open, which leaves the rest for the stores.
fn most_connections() -> usize {
    #[cfg(unix)]
    let files = rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
    #[cfg(not(unix))]
    let files = None::<u64>;
    files.map_or(2048, |files| files.min(2048)) as usize / 4 * 3
}
