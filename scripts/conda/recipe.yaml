# Build it with: rattler-build build --recipe scripts/conda --variant-config scripts/conda/variants.yaml
package:
  name: gitapi
  version: 0.2.0

source:
  path: ../..

build:
  number: 0
  skip: win
  script:
    - cmake -S . -B build-package -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="${PREFIX}" -DGITAPI_TESTS=OFF
    - cmake --build build-package --parallel "${CPU_COUNT}" --target install

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake
    - ninja
    - pkg-config
  host:
    - cli11
    - fmt
    - libcurl
    - libgit2
    - libiconv
    - libprotobuf
    - libabseil
    - mimalloc
    - nlohmann_json
    - tomlplusplus
    - zlib
    - libdeflate
    - libutf8proc
    - openssl

tests:
  - package_contents:
      bin: [gitapi, git-api]
      files: [share/man/man1/gitapi.1, share/gitapi/review.schema.json]
  - files:
      source: [scripts/demo.sh]
    requirements:
      run: [git]
    script:
      - gitapi --version | grep -F "${PKG_VERSION}"
      - bash scripts/demo.sh demo
      - git -C demo api log | grep breaking

about:
  summary: Says what a commit did to a public API
