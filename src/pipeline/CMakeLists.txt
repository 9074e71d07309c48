jackdaw_folder(pipeline USES
  emit
  engine
  report
  solver
  store
  suite
  verify
  mining
  frontend
  order
  mutate
  project
  system
  usage
)
target_compile_definitions(jackdaw_pipeline PRIVATE JACKDAW_VERSION="${PROJECT_VERSION}")
