site_name: cardcomic
site_description: Rules for the tabletop games Horrible Couple and KÖ-ØP, as a Python library.
strict: true

theme:
  name: material
  font: false # The reader's own fonts, so that no page fetches anything from elsewhere.
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - toc.follow

exclude_docs: |
  *.py
  __pycache__/

validation:
  omitted_files: warn
  nav:
    not_found: info # `play/` is added after the build, by `python -m examples.browser`.
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/api/attrs_fields.py]
            filters: ["!^_", "^__(add|sub)__$"]
            heading_level: 2
            inherited_members: true
            line_length: 80
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            show_symbol_type_toc: true
            signature_crossrefs: true

nav:
  - Start here: index.md
  - Play in your browser: play/
  - Play:
      - couple.md
      - koop.md
      - terminal.md
      - web.md
  - Host a table:
      - frontends.md
      - saving.md
      - rendering.md
      - pictures.md
      - languages.md
      - geometry.md
  - Bring cards:
      - packs.md
      - pack-format.md
  - Write a bot:
      - bots.md
      - planner.md
      - language-models.md
      - arena.md
      - adapters.md
  - The project:
      - performance.md
      - architecture.md
  - API reference:
      - Overview: api.md
      - api/cardcomic.md
      - api/couple.md
      - api/koop.md
      - api/hexgrid.md
      - api/hosting.md
      - api/codec.md
      - api/render.md
      - api/packs.md
      - api/bots.md
      - api/arena.md
      - api/adapters.md
      - api/cli.md
