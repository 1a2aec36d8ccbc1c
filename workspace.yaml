# The project is the folder in CATALOG_PROJECT, by default the current one.
load_from:
  - python_module:
      module_name: catalog_pipeline.definitions
      location_name: catalog_pipeline
