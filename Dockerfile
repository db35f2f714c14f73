FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/yacht \
    && /opt/yacht/bin/pip install --no-cache-dir --constraint requirements.txt ".[scale]"

FROM python:3.13-slim
RUN useradd --uid 1000 yacht && install --directory --owner yacht --mode 700 /data
COPY --from=build /opt/yacht /opt/yacht
ENV PATH=/opt/yacht/bin:$PATH YACHT_DATA_DIR=/data
USER 1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["yacht"]
CMD ["serve", "--host", "0.0.0.0"]
