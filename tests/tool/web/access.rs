//! Who gets in.

use crate::support::server::{Response, Server};
use crate::support::{LINKS, Sandbox, assert_has};

#[test]
fn only_its_own_browser_is_answered() {
    let sandbox = Sandbox::with(&[("a.csv", LINKS)]);
    let server = Server::start(&sandbox, "");
    let (host, cookie) = (format!("Host: {}", server.host), server.cookie());
    let by_name = format!("Host: localhost:{}", server.port());
    let foreign = format!("Host: otro.example:{}", server.port());
    let own_origin = format!("Origin: http://{}", server.host);
    let among_others = cookie.replace("Cookie:", "Cookie: otra=ñ;");
    let get = |address: &str| format!("GET {}", server.path(address));
    let family = get("/familia");
    let with_token = format!("{family}?clave={}", server.token);
    let undo = format!("POST {}", server.path("/deshacer"));
    for (start, headers, status) in [
        (&*with_token, vec![&*host], 200),
        (&family, vec![&by_name, &cookie], 200),
        (&family, vec![&host, &cookie, &own_origin], 200),
        (&family, vec![&host, &among_others], 200),
        (&family, vec![&host], 403),
        (&get("/nada"), vec![&host], 403),
        ("GET /familia", vec![&host, &cookie], 403),
        (&with_token[..with_token.len() - 1], vec![&host], 403),
        (&family, vec![&host, &cookie[..cookie.len() - 1]], 403),
        (&with_token, vec![], 403),
        (&with_token, vec![&foreign], 403),
        ("GET /site.css", vec![&foreign], 403),
        (&with_token, vec![&host, "Origin: null"], 403),
        (&with_token, vec![&host, "Origin: http://127.0.0.1"], 403),
        (&undo, vec![&host, &cookie], 403),
        (
            &undo,
            vec![&host, &cookie, "Origin: http://127.0.0.1:1"],
            403,
        ),
        (&undo, vec![&host, &own_origin], 403),
        (&get("/ejemplos"), vec![&host, &cookie], 405),
        (&family, vec![&host, &cookie, "Content-Length: 9"], 413),
        (
            &get(&format!("/?x={}", "a".repeat(61_000))),
            vec![&host, &cookie],
            414,
        ),
        (&get("/../a.csv"), vec![&host, &cookie], 404),
        (&get("/tool.db"), vec![&host, &cookie], 404),
    ] {
        let response = Response::read(server.send(start, &headers));
        assert_eq!(response.status, status, "{start:.80} {headers:?}");
        assert_eq!(response.body.contains("Begoña"), status == 200);
        assert_has(&response.head, &["default-src 'none'"]);
        let cookie = format!(
            "clave={}; Path={}/; HttpOnly; SameSite=Strict",
            server.token, server.folder
        );
        let sets_cookie = status == 200 && start == with_token;
        assert_eq!(
            response.header("set-cookie"),
            sets_cookie.then_some(&*cookie)
        );
        assert!(!response.body.contains(&server.folder[1..]));
    }
    let other = Server::start(&sandbox, "");
    assert!(other.token != server.token && other.folder != server.folder);
    let busy = format!("web --no-abrir --puerto {}", server.port());
    sandbox.fails(&busy, &["está ocupado", "--puerto 0"]);
    sandbox.fails("web --no-abrir --db a.csv", &["no es una base de datos"]);
}
