FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv /app
COPY requirements/play.txt requirements/
RUN /app/bin/pip install --no-cache-dir -r requirements/play.txt
COPY . .
RUN /app/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --system --uid 1984 firehouse && install -d -o firehouse -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH FIREHOUSE_DATA=/data PYTHONUNBUFFERED=1
USER firehouse
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["firehouse", "serve", "--host", "0.0.0.0"]
