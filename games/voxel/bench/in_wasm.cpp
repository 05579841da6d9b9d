#include "voxel/bench/mesh_workload.hpp"

using parlor::voxel::MeshWorkload;

extern "C" {

[[clang::export_name("voxels")]] int bench_voxels() { return MeshWorkload::voxels(); }

[[clang::export_name("run")]] std::size_t bench_run() {
  static MeshWorkload workload;
  return workload.run();
}
}
