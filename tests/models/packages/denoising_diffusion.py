"""denoising-diffusion-pytorch, with the models of its README at a small size."""

from tests.conformance.case import floats, ints
from tests.models.package import Model, Package

# Only its trainer and its metrics use these.
STAND_INS = {
    "accelerate.py": "Accelerator = None\n",
    "scipy/__init__.py": "",
    "scipy/optimize.py": "linear_sum_assignment = None\n",
    "pytorch_fid/__init__.py": "",
    "pytorch_fid/fid_score.py": "calculate_frechet_distance = None\n",
    "pytorch_fid/inception.py": "InceptionV3 = None\n",
}

SETUP = """
from denoising_diffusion_pytorch import GaussianDiffusion, Unet


def unet(**options):
    return Unet(dim=16, dim_mults=(1, 2), **options)
"""
IMAGES = floats(2, 3, 16, 16, low=0, high=1)


def diffusion(options):
    return Model(
        f"GaussianDiffusion(unet(flash_attn=True), image_size=16, {options})",
        "model(x), model.sample(batch_size=2)",
        train="model(x)",
        x=IMAGES,
    )


PACKAGE = Package(
    ported=["denoising-diffusion-pytorch==2.3.4", "ema-pytorch==0.8.3"],
    stand_ins=STAND_INS,
    setup=SETUP,
    models={
        "unet": Model("unet()", x=IMAGES, time=ints(2)),
        "ddpm": diffusion("timesteps=4"),
        "ddim": diffusion("timesteps=20, sampling_timesteps=3"),
    },
)
