//! Keeps other web sites away from the server.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{HOST, ORIGIN};

use super::reply::Reply;

/// A site that points its own name at this computer still sends that name as the host, and a page
/// from anywhere else says so in the origin. Any port will do, so that a tunnel works.
pub async fn admit(request: Request) -> Result<Request, Reply> {
    let (headers, target) = (request.headers(), request.uri());
    let [header] = Vec::from_iter(headers.get_all(HOST))[..] else {
        return Err(Reply::error(StatusCode::BAD_REQUEST, "a request must have one Host header"));
    };
    // A target that is a whole address overrides the header (RFC 9112, section 3.2.2).
    let host = target.authority().map_or(header.to_str().unwrap_or_default(), |own| own.as_str());
    let own = format!("http://{host}");
    let is_own = |origin: &[u8]| origin.eq_ignore_ascii_case(own.as_bytes());
    let objection = if !is_local(host) {
        "the Host header must name 127.0.0.1 or localhost"
    } else if !headers.get_all(ORIGIN).iter().all(|origin| is_own(origin.as_bytes())) {
        "the Origin header must name this server"
    } else {
        return Ok(request);
    };
    Err(Reply::error(StatusCode::FORBIDDEN, objection))
}

fn is_local(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}
