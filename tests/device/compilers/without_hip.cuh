// The few names of HIP's that the kernels use, so that clang compiles them without ROCm.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))

struct place {
    unsigned x;
};

#define blockIdx (place{__builtin_amdgcn_workgroup_id_x()})
#define threadIdx (place{__builtin_amdgcn_workitem_id_x()})
