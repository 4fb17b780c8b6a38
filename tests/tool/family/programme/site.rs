use super::farms;
use crate::support::assert_has;
use crate::support::server::Server;

#[test]
fn a_page_has_the_notices_of_the_command_that_it_shows() {
    let sandbox = farms();
    let server = Server::start(&sandbox, "");
    for (address, command) in [
        (
            "/poblacion?vivos=si&nacidos=2010..2013&donde.ganaderia=norte&donde.peso=>400",
            "resumen --vivos --nacidos 2010..2013 --donde Ganadería=norte --donde \"Peso>400\"",
        ),
        (
            "/cruces?vista=plan&misma=Ganadería&max-f=0.1",
            "cruces --misma Ganadería --max-f 0.1",
        ),
        (
            "/cruces?vista=contribuciones&valor=Peso&con-bajas=si",
            "contribuciones --con-bajas --valor Peso",
        ),
    ] {
        let page = server.get(address);
        assert_eq!(page.between("<code>tool familia ", "</code>"), [command]);
        let notices = page.between("<p class=\"notice\">", "</p>");
        let warnings = sandbox
            .run(&format!("familia {}", command.replace('"', "'")))
            .err;
        assert_eq!(notices.len(), warnings.lines().count(), "{notices:?}");
        assert!(!notices.concat().contains("--"), "{notices:?}");
    }
}

#[test]
fn a_fault_goes_beside_the_field_that_mends_it() {
    let sandbox = farms();
    let server = Server::start(&sandbox, "");
    for (address, field) in [
        ("/poblacion?nacidos=ayer", "nacidos"),
        ("/poblacion?donde=Finca%3DSur", "donde"),
        ("/poblacion?donde.peso=>mucho", "donde.peso"),
        ("/cruces?persona=V1&grupo=Nadie", "grupo"),
        ("/cruces?persona=Nadie", "persona"),
        ("/cruces?vista=plan&misma=Finca", "misma"),
        ("/cruces?vista=plan&max-f=6", "max-f"),
        ("/cruces?vista=plan&cupos=T1,x", "cupos"),
        (
            "/cruces?vista=contribuciones&max-coancestria=0",
            "max-coancestria",
        ),
    ] {
        let page = server.get(address);
        assert_eq!(page.status, 400, "{address}");
        assert_has(&page.body, &[&format!("id=\"{field}-error\"")]);
    }
}
