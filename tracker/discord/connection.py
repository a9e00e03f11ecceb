"""Reaching a host as the GM's browser would: with the system's certificates, through its proxy."""

import ssl
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3
from urllib3.exceptions import ConnectTimeoutError, ProxyError, SSLError

TIMEOUT = urllib3.Timeout(connect=5, read=30)


def pool_for(url: str) -> urllib3.PoolManager:
    """Connections to that address. A proxy that can't be used raises a ValueError."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    target = urlsplit(url)
    proxies = getproxies()
    proxy = proxies.get(target.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(target.netloc):
        return urllib3.PoolManager(ssl_context=context, timeout=TIMEOUT, retries=False)
    parts = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    login = unquote(parts.auth) if parts.auth else None
    return urllib3.ProxyManager(
        parts._replace(auth=None).url,
        proxy_headers=urllib3.make_headers(proxy_basic_auth=login),
        proxy_ssl_context=context if parts.scheme == "https" else None,
        ssl_context=context,
        timeout=TIMEOUT,
        retries=False,
    )


def _cause(error: BaseException) -> BaseException:
    """Take off urllib3's wrappers."""
    if isinstance(error, ProxyError):
        return _cause(error.original_error)
    if isinstance(error, SSLError) and isinstance(error.args[0], BaseException):
        return error.args[0]
    return error


def is_about_a_certificate(error: BaseException) -> bool:
    return isinstance(_cause(error), ssl.SSLCertVerificationError)


def came_before_sending(error: BaseException) -> bool:
    """Say whether the host can't have seen the request.

    In urllib3, a refused connection is a kind of `ConnectTimeoutError`, and so is covered too.
    """
    cause = _cause(error)
    is_turned_away = str(cause).startswith("Tunnel connection failed")  # http.client's words
    return isinstance(cause, ConnectTimeoutError) or is_turned_away or is_about_a_certificate(error)
