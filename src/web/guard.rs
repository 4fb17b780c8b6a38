//! Who may ask. Trees hold living people's data, and any page in the browser can send requests here.

use anyhow::{Result, anyhow};
use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::header::{COOKIE, HOST, ORIGIN, SET_COOKIE};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use rand::TryRng;
use rand::rngs::SysRng;

use crate::render::site::Address;

/// The parameter that carries the token.
pub const KEY: &str = "clave";
const MOST_QUERY_BYTES: usize = 60_000;

const PROTECTIONS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    // To a browser, a server on another port of this machine is the same site.
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// A refusal is plain text, since whoever is refused can't fetch the style sheet either.
type Refusal = (StatusCode, &'static str);

const FOREIGN: Refusal = (
    StatusCode::FORBIDDEN,
    "Esta página solo responde en este equipo, y no a otros sitios.",
);
const NO_TOKEN: Refusal = (
    StatusCode::FORBIDDEN,
    "Falta la clave, que cambia cada vez que arranca el programa. Abra la dirección que escribió \
     «tool web» en la terminal; después funcionarán también esta y sus marcadores.",
);
const ONLY_READS: Refusal = (
    StatusCode::METHOD_NOT_ALLOWED,
    "Esta página solo lee: no admite más que GET y HEAD.",
);
const HAS_BODY: Refusal = (
    StatusCode::PAYLOAD_TOO_LARGE,
    "Una petición no puede llevar cuerpo.",
);
const TOO_LONG: Refusal = (
    StatusCode::URI_TOO_LONG,
    "La dirección pasa del límite de 60 000 bytes. Vuelva atrás y acorte lo que escribió.",
);

/// Lets through only this machine's browser, with the token, and adds the protections to every response.
pub async fn admit(
    State(guard): State<Guard>,
    address: Address,
    request: Request,
    next: Next,
) -> Response {
    let has_key = address.get(KEY).is_some_and(|key| guard.is_token(key));
    let mut response = if !guard.is_from_here(&request) {
        FOREIGN.into_response()
    } else if has_key {
        ([(SET_COOKIE, guard.cookie())], next.run(request).await).into_response()
    } else if guard.has_cookie(request.headers()) {
        next.run(request).await
    } else {
        NO_TOKEN.into_response()
    };
    for (name, value) in PROTECTIONS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}

/// The limits on a request for a page that only reads.
pub async fn only_reads(request: Request, next: Next) -> Result<Response, Refusal> {
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return Err(ONLY_READS);
    }
    if !request.body().is_end_stream() {
        return Err(HAS_BODY);
    }
    if request.uri().query().unwrap_or_default().len() > MOST_QUERY_BYTES {
        return Err(TOO_LONG);
    }
    Ok(next.run(request).await)
}

#[derive(Clone)]
pub struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Guard> {
        let mut bytes = [0; 16];
        let no_randomness = |_| anyhow!("el sistema no da números al azar para la clave");
        SysRng.try_fill_bytes(&mut bytes).map_err(no_randomness)?;
        let token = format!("{:032x}", u128::from_be_bytes(bytes));
        Ok(Guard { port, token })
    }

    pub fn first_url(&self) -> String {
        format!("http://127.0.0.1:{}/?{KEY}={}", self.port, self.token)
    }

    /// A foreign name that has been pointed at 127.0.0.1 still shows in `Host`.
    fn is_from_here(&self, request: &Request) -> bool {
        let headers = request.headers();
        let [host] = values(headers, HOST)[..] else {
            return false;
        };
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_own_origin = |origin: &&str| origin.strip_prefix("http://") == Some(host);
        ["127.0.0.1", "localhost"].contains(&name)
            && port == self.port.to_string()
            && request.uri().authority().is_none_or(|named| named == host)
            && values(headers, ORIGIN).iter().all(is_own_origin)
    }

    /// axum-extra's `CookieJar` would drop the whole header for one accented letter in the cookie of
    /// another program on 127.0.0.1.
    fn has_cookie(&self, headers: &HeaderMap) -> bool {
        let prefix = self.cookie_prefix();
        let lines = values(headers, COOKIE);
        let cookies = lines.iter().flat_map(|line| line.split(';'));
        let mut own = cookies.filter_map(|cookie| cookie.trim().strip_prefix(&prefix));
        own.any(|value| self.is_token(value))
    }

    fn cookie(&self) -> String {
        let prefix = self.cookie_prefix();
        format!("{prefix}{}; Path=/; HttpOnly; SameSite=Strict", self.token)
    }

    /// Cookies don't tell ports apart, and two sites may be running.
    fn cookie_prefix(&self) -> String {
        format!("tool{}=", self.port)
    }

    /// The comparison takes as long wherever the first difference is.
    fn is_token(&self, given: &str) -> bool {
        let pairs = given.bytes().zip(self.token.bytes());
        let differences = pairs.fold(0, |all, (given, own)| all | (given ^ own));
        given.len() == self.token.len() && differences == 0
    }
}

fn values(headers: &HeaderMap, name: HeaderName) -> Vec<&str> {
    let all = headers.get_all(name).into_iter();
    all.map(|value| str::from_utf8(value.as_bytes()).unwrap_or_default())
        .collect()
}
