"""The wording of walls, placeholders and parked domains.

Each table is a tuple of regular expressions for plain text: lower case, no apostrophes, and a space in
place of other punctuation. Every title, heading and block is a line of its own, so ^ and $ bound one.
"""

import re
from functools import cache

from polite_checker.verdict.sentences import plain

Table = tuple[str, ...]

CHALLENGE: Table = (
    r"^(?:just a moment|one moment please|one more step|attention required|security check(?:point)?)$",
    r"^(?:client challenge|bot verification|human verification|verification required|robot check|captcha)$",
    r"^(?:ddos guard|pardon our interruption|sina visitor system|radware (?:bot manager )?(?:captcha|page))",
    r"(?:verify|verifying|confirm|prove|sure|checking) (?:that )?(?:you are|youre) (?:a human|human|not a (?:ro)?bot)",
    r"are you a (?:robot|human)|checking (?:your browser|if the site connection is secure)|robot or human",
    r"(?:verifying|checking) your (?:connection|request)|your request is being verified|enable javascript and cookies",
    r"detected unusual (?:traffic|activity)|complete the (?:security check|captcha)|prove your humanity",
    r"enable js and disable any ad blocker|(?:youve|you have) been blocked|think you were a bot",
    r"dass sie (?:ein mensch|kein roboter) sind|que vous (?:êtes (?:un )?humain|nêtes pas un robot)",
    r"que (?:eres|es) (?:un )?humano|no (?:eres|soy) un robot|não é um robô|non sei un robot|geen robot bent",
    r"вы не робот|проверка браузера|人机验证|安全验证|访问验证|ロボットではない|로봇이 아닙니다",
)
REFUSAL: Table = (
    r"^(?:(?:http )?error )?(?:40[13] )?(?:error )?(?:forbidden|unauthori[sz]ed|access (?:is )?denied)(?: 40[13])?$",
    r"^(?:(?:http )?error )?40[13](?: error| forbidden .*)?$|^(?:request (?:blocked|rejected|denied)|blocked)$",
    r"^access (?:to this (?:page|site|website) (?:has been|is) (?:denied|blocked)|forbidden|restricted|blocked)",
    r"^(?:sorry )?you (?:dont|do not) have permission to (?:access|view)|^(?:429 )?too many requests$",
    r"your (?:user agent|ip|ip address|request|access) (?:is|was|has been) (?:banned|blocked|limited|denied)",
    r"(?:not available|unavailable) in your (?:country|region|location)|^the request could not be satisfied",
    r"^(?:zugriff verweigert|accès (?:refusé|interdit)|acceso denegado|acesso negado|accesso negato)$",
    r"^(?:доступ (?:запрещ[её]н|ограничен)|访问被拒绝|拒绝访问|禁止访问|アクセスが拒否されました)$",
)
SIGN_IN: Table = (
    r"\b(?:log ?[io]n|sign ?(?:in|on)|authenticat(?:e|ion))\b|password (?:protected|required)|private site",
    r"\b(?:anmeld(?:en|ung)|einloggen|connexion|se connecter|identifiez vous|iniciar? sesión|acceso|entrar)\b",
    r"\b(?:accedi|inloggen|aanmelden|logga in|logg inn|log ind|kirjaudu|zaloguj|logowanie|přihlášení|giriş)\b",
    r"\b(?:вход|войти|вхід|авторизация|masuk|đăng nhập)\b|登录|登入|ログイン|サインイン|로그인|تسجيل الدخول",
)
SIGN_IN_DEMAND: Table = (
    r"^(?:please |you (?:must|need to|have to) )?(?:log ?in|sign in|be (?:logged|signed) in)"
    r" (?:or \w+ (?:up )?)?to (?:continue|view|see|access|read|your account)",
    r"^(?:login|sign in|authentication|authorization) (?:is )?required$|^private (?:site|blog)$",
    r"^this (?:site|blog|page|content) is (?:currently )?(?:private|password protected)",
)
CONSENT: Table = (
    r"we (?:value|care about|respect) your privacy|before you continue|your privacy choices|cookie (?:consent|wall)",
    r"(?:accept|allow|agree to|consent to|enable) (?:all |our |the use of )?cookies|(?:we|site|website) uses? cookies",
    r"cookies (?:akzeptieren|zulassen|accepteren)|wir verwenden cookies|bevor sie (?:zu \w+ weitergehen|fortfahren)",
    r"accepter les cookies|nous utilisons des cookies|avant de continuer|aceptar (?:las |todas las )?cookies",
    r"(?:utilizamos|usamos) cookies|aceitar cookies|accetta (?:tutti )?i cookie|gebruiken cookies|используем cookie",
)
NEEDS_SCRIPT: Table = (
    r"(?:enable|turn on|activate|requires?|needs?|without|allow|supports?) (?:\w+ )?javascript",
    r"javascript (?:is |must be |seems to be |appears to be )?(?:required|disabled|enabled|not |turned off|needed)",
    r"javascript (?:\w+ ){0,4}(?:aktivier|deaktiviert|désactivé)|(?:activer?z?|habilit[ae]r?|включите) (?:le )?javascript",
    r"^(?:(?:app |page )?(?:is )?loading(?: \w+){0,2}|please wait|redirecting|wird geladen|chargement|cargando)$",
    r"^(?:carregando|caricamento|загрузка|加载中|読み込み中)$|browser is (?:not supported|out of date|unsupported)",
)
FOR_SALE: Table = (
    r"^(?:this|the) (?:premium )?domain(?: name)?(?: \w+){0,4} (?:is|may be|might be) (?:available )?for sale",
    r"^(?:this|the) (?:domain|domain name|web page|page)(?: \w+){0,3} (?:is|has been) (?:currently )?parked",
    r"^(?:this|the|your) domain(?: name| registration)?(?: \w+){0,3} (?:has expired|is expired)(?: and .*)?$",
    r"^(?:buy this domain|(?:this )?domain (?:name )?(?:is )?for sale|parked domain|domain parked)$",
    r"^(?:diese|die) domain(?: \w+){0,3} (?:steht zum verkauf|kaufen|ist zu verkaufen|kann gekauft werden)",
    r"^(?:ce|le) (?:nom de )?domaine(?: \w+){0,3} est (?:à vendre|en vente)|^este dom[ií]nio está (?:en|a la|à) ven[td]a",
    r"^questo dominio è in vendita|^(?:dit domein|deze domeinnaam) is te koop|^(?:этот )?домен(?: \w+){0,3} прода[её]тся",
    r"^(?:该|此|本)?域名(?:正在|可以)?(?:出售|转让)|^このドメインは(?:販売|売り)",
)
PLACEHOLDER: Table = (
    r"^welcome to (?:nginx|openresty|tengine|centos|caddy)(?: on \w+(?: linux)?)?$|^(?:it|caddy) works$",
    r"^apache2? (?:\w+ )?default page|^(?:apache )?http server test page|^test page for the (?:apache|nginx|http)",
    r"^iis(?:\d+| windows(?: server)?)$|^if youre seeing this youve successfully installed tomcat",
    r"^(?:web servers?|domain|plesk \w+) default page$|^default (?:web ?site |parallels plesk (?:panel )?)?page$",
    r"^the install worked successfully congratulations$|^yay youre on rails$|^future home of something quite cool",
    r"^(?:this )?(?:account|web ?site|site|domain|store|shop|blog)(?: is| has been)?(?: currently| temporarily| now)?"
    r" (?:suspended|closed|disabled|deactivated|expired|unavailable|not (?:found|available|configured|published))$",
    r"^(?:this )?(?:(?:web ?)?site |page |domain )?(?:is )?(?:currently )?(?:under construction|coming soon)$",
    r"if you are the (?:site |website )?(?:owner|administrator)(?: of this \w+)? (?:please )?(?:contact|log|sign)",
    r"^(?:this )?domain (?:\w+ ){0,3}(?:is not|isnt) (?:connected|configured|linked|pointed)|^no such app$",
    r"^this domain (?:\w+ ){0,3}(?:was|has been|is) (?:recently |just )?registered|^there isnt a github pages site",
    r"^hier entsteht (?:eine neue|in kürze)|^site en construction$|^sitio en construcción$|^没有找到站点$",
)
FAILURE: Table = (
    r"^(?:(?:http )?error )?(?:50[0234] )?(?:internal server error|bad gateway|service (?:temporarily )?unavailable)$",
    r"^(?:error establishing a database connection|database error|runtime error|server error in .*application)$",
    r"^(?:oops |sorry )?(?:something went wrong|an (?:unexpected )?error (?:has )?occurred)$|^error(?: page)?$",
    r"^(?:400 )?bad request$|^`cannot get |^no input file specified$|^invalid (?:url|link|page)$",
)
DISMAY: Table = (r"\b(?:o+ps|w?hoops|uh oh|oh no|sorry|error|lost|awkward|hm+|fehler|erreur|ups|oups)\b",)
# Words of pages that are about an error: documentation, API references and bug reports.
EXPLAINING: Table = (
    r"status codes?\b|response (?:code|body|status)|\brfc ?\d|\b(?:api|endpoint|exception|stack trace|bug)s?\b",
    r"\b(?:indicates|means|returns|returned|responds|raises|raised|throws|thrown|occurs|happens) (?:that|when|if|an?|this|the|with|by|for)\b",
    r"\b(?:issue|ticket|pull request|discussion|lesson|chapter|episode|exercise) \d|to reproduce|expected behaviou?r",
    r"\b(?:opened|posted|asked|reported|written) (?:by|on|this)|\bcommented\b|\bi (?:get|got|see|am|have|tried|click)\b",
    r"how to (?:fix|handle|create|customi[sz]e)|custom (?:404|error)|statuscode|code (?:de statut|détat)|código de (?:estado|status)",
    r"код (?:ответа|состояния)|状态码|狀態碼|ステータスコード|상태 코드",
)


def find(table: Table, text: str) -> str | None:
    """The first line of the text that the table matches."""
    pattern = _compiled(table)
    return next((line for line in text.split("\n") if pattern.search(plain(line))), None)


@cache
def _compiled(table: Table) -> re.Pattern[str]:
    return re.compile("|".join(table))
