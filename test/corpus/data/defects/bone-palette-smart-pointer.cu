// An animation component uploads its bone palette; it passes the address of the unique_ptr, not of the bones.
#include <memory>
struct FBone { float Weight[4]; };
class USkinComponent {
  std::unique_ptr<FBone[]> Bones;
  FBone *GpuBones = nullptr;
  int NumBones;
public:
  explicit USkinComponent(int N) : Bones(new FBone[N]()), NumBones(N) { cudaMalloc(&GpuBones, N * sizeof(FBone)); }
  ~USkinComponent() { cudaFree(GpuBones); }
  void Tick(float Dt) {
    for (int I = 0; I < NumBones; ++I) Bones[I].Weight[0] += Dt;
#ifdef FIXED
    const void *Src = Bones.get();
#else
    const void *Src = &Bones; // expect: cuda-address-of-pointer
#endif
    cudaMemcpy(GpuBones, Src, NumBones * sizeof(FBone), cudaMemcpyHostToDevice); // expect: cuda-address-of-pointer|cuda-buffer-overflow
  }
  FBone ReadBack(int I) const {
    FBone B;
    cudaMemcpy(&B, GpuBones + I, sizeof B, cudaMemcpyDeviceToHost);
    return B;
  }
};
int main() {
  auto Skin = std::make_unique<USkinComponent>(24);
  Skin->Tick(0.5f);
  return Skin->ReadBack(7).Weight[0] != 0.5f;
}
