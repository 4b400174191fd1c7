"""Keeps a program under test from downloading, even through a rule that was broken on purpose."""

import urllib.request
from urllib.parse import urlsplit


class _LoopbackOnly(urllib.request.BaseHandler):
    def http_request(self, request):
        if urlsplit(request.full_url).hostname != "127.0.0.1":
            raise AssertionError(f"a test tried to download {request.full_url}")
        return request

    https_request = ftp_request = http_request


def allow_only_loopback():
    direct = urllib.request.ProxyHandler({})
    urllib.request.install_opener(urllib.request.build_opener(direct, _LoopbackOnly))
