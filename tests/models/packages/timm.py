"""timm, with one model from each of its 100 families."""

from tests.conformance.case import floats
from tests.models.package import Model, Package

SETUP = '''
import sys
from dataclasses import replace
from unittest import mock

import timm

ONE, WIDTHS, HEADS = (1, 1, 1, 1), (16, 32, 64, 96), (1, 2, 4, 4)
DROP = {"drop_path_rate": 0.3}
VIT = {"img_size": 64, "embed_dim": 48, "depth": 2, "num_heads": 4, **DROP}
SWIN = {"embed_dim": 12, "depths": (2, 2, 2, 2)}


def tiny(name, **changes):
    """Change what the variant passes to its class, which not all of them let a caller do."""
    family = sys.modules[timm.models.model_entrypoint(name).__module__]
    build = family.build_model_with_cfg

    def changed(*args, **options):
        for key, change in changes.items():
            options[key] = change(options[key]) if callable(change) else change
        return build(*args, **options)

    with mock.patch.object(family, "build_model_with_cfg", changed):
        return timm.create_model(name, num_classes=7)
'''


def tiny(variant, changes="", size=64):
    return Model(f"tiny({variant!r}, {changes})", x=floats(4 if size < 128 else 3, 3, size, size))


PACKAGE = Package(
    ported=["timm==1.0.32"],
    setup=SETUP,
    sample=["efficientnet", "eva", "sequencer", "swin_transformer_v2"],
    models={
        "beit": tiny("beit_base_patch16_224", "**VIT"),
        "byoanet": tiny("lambda_resnet26t"),
        "byobnet": tiny("test_byobnet"),
        "cait": tiny("cait_xxs24_224", "**VIT"),
        "coat": tiny(
            "coat_tiny", "img_size=64, embed_dims=[32] * 4, serial_depths=[1] * 4, parallel_depth=2"
        ),
        "convit": tiny(
            "convit_tiny", "img_size=64, embed_dim=12, depth=3, local_up_to_layer=2, **DROP"
        ),
        "convmixer": tiny("convmixer_768_32", "dim=32, depth=2"),
        "convnext": tiny("test_convnext", "**DROP"),
        "cpubone": tiny("cpubone_nano", "head_widths=(32, 32), **DROP"),
        "crossvit": tiny(
            "crossvit_tiny_240",
            "img_size=96, img_scale=(1.0, 2 / 3), embed_dim=[24, 48], depth=[[1, 2, 0]] * 2",
            size=96,
        ),
        "csatv2": tiny("csatv2", "depths=(1, 1, 3, 3), dims=(16, 24, 32, 48), **DROP", size=256),
        "cspnet": tiny("cs3darknet_focus_s", "**DROP"),
        "cspnext": tiny("cspnext_tiny", "widen_factor=0.125, **DROP"),
        "davit": tiny("davit_tiny", "depths=ONE, embed_dims=WIDTHS, num_heads=HEADS, **DROP"),
        "deepseek_vit": tiny(
            "deepseek_vit_412m", "img_size=56, embed_dim=64, depth=2, num_heads=4, **DROP", size=56
        ),
        "deit": tiny("deit_tiny_distilled_patch16_224", "**VIT"),
        "densenet": tiny("densenet121", "growth_rate=8, block_config=(2, 2, 2, 2)"),
        "dla": tiny("dla46_c"),
        "dpn": tiny("dpn48b", "k_r=32, groups=8, k_sec=(2, 2, 2, 2)"),
        "edgenext": tiny("edgenext_xx_small", "depths=(2, 2, 2, 2), **DROP"),
        "efficientformer": tiny(
            "efficientformer_l1", "depths=(1, 1, 1, 2), embed_dims=WIDTHS, **DROP", size=224
        ),
        "efficientformer_v2": tiny(
            "efficientformerv2_s0",
            "img_size=64, depths=(1, 1, 3, 3), embed_dims=WIDTHS, mlp_ratios=2, **DROP",
        ),
        "efficientnet": tiny("test_efficientnet", "**DROP"),
        "efficientvim": tiny(
            "efficientvim_m1", "embed_dim=(32, 48, 64), depths=(1, 1, 1), **DROP", size=128
        ),
        "efficientvit_mit": tiny("efficientvit_b0", "head_widths=(32, 32)"),
        "efficientvit_msra": tiny("efficientvit_m0", "img_size=128, depth=[1, 1, 1]", size=128),
        "emo": tiny("emo_1m", "depths=(1, 1, 2, 2), **DROP"),
        "eva": tiny(
            "eva02_tiny_patch14_224", "img_size=56, embed_dim=48, depth=2, **DROP", size=56
        ),
        "fasternet": tiny("fasternet_t0", "embed_dim=16, depths=ONE, feature_dim=32, **DROP"),
        "fastvit": tiny("fastvit_sa12", "layers=ONE, embed_dims=(16, 32, 64, 128), **DROP"),
        "focalnet": tiny("focalnet_tiny_srf", "depths=ONE, embed_dim=16"),
        "gcvit": tiny("gcvit_xxtiny", "img_size=64, embed_dim=16, depths=(2, 2, 2, 2), **DROP"),
        "gemma4_vit": tiny(
            "gemma4_vit_167m",
            "img_size=96, embed_dim=64, depth=2, num_heads=4, head_dim=16",
            size=96,
        ),
        "ghostnet": tiny("ghostnet_050"),
        "hardcorenas": tiny("hardcorenas_a"),
        "hgnet": tiny("hgnetv2_b0"),
        "hiera": tiny(
            "hiera_tiny_224", "img_size=(64, 64), embed_dim=16, stages=(1, 2, 2, 1), **DROP"
        ),
        "hieradet_sam2": tiny(
            "sam2_hiera_tiny", "embed_dim=16, stages=(1, 2, 2, 1), global_att_blocks=(4,), **DROP"
        ),
        "hrnet": tiny("hrnet_w18_small"),
        "iformer": tiny("iformer_t", "dims=WIDTHS, depths=(1, 1, 10, 6), **DROP"),
        "inception_next": tiny("inception_next_atto", "depths=ONE, dims=WIDTHS, **DROP"),
        "inception_resnet_v2": tiny("inception_resnet_v2", size=107),
        "inception_v3": tiny("inception_v3", size=107),
        # At its full depth, torch's own float32 and float64 gradients are 10% apart.
        "inception_v4": Model(
            """
            model = tiny("inception_v4")
            one_of_each = [model.features[i] for i in (*range(7), 10, 11, 18, 19)]
            model.features = torch.nn.Sequential(*one_of_each)
            model
            """,
            x=floats(4, 3, 107, 107),
        ),
        "lcnetv2": tiny("lcnetv2_small"),
        "levit": tiny(
            "levit_128s", "img_size=128, embed_dim=(32, 64, 96), depth=(1, 1, 1)", size=128
        ),
        "lowformer": tiny("lowformer_b0", "depth_list=[0, 1, 1, 1, 1], head_widths=(32, 32)"),
        "mambaout": tiny("test_mambaout", "**DROP"),
        "maxxvit": tiny("test_maxvit", "**DROP", size=160),
        "metaformer": tiny("caformer_s18", "depths=ONE, dims=WIDTHS, **DROP"),
        "mlp_mixer": tiny("gmlp_ti16_224", "img_size=64, num_blocks=2, embed_dim=32, **DROP"),
        "mobilenetv3": tiny("mobilenetv3_small_050", "**DROP"),
        "mobilenetv5": tiny(
            "mobilenetv5_base",
            "block_args=lambda stages: [stage[:3] for stage in stages]",
            size=128,
        ),
        "mobilevit": tiny("mobilevit_xxs"),
        "mvitv2": tiny("mvitv2_tiny", "img_size=(64, 64), **DROP"),
        "naflexvit": tiny(
            "naflexvit_base_patch16_gap",
            "cfg=lambda cfg: replace(cfg, embed_dim=48, depth=2, num_heads=4)",
        ),
        "nasnet": tiny("nasnetalarge", "stem_size=16, num_features=384"),
        "nest": tiny("nest_tiny", "img_size=64, embed_dims=(24, 48, 96), depths=(1, 1, 2)"),
        "nextvit": tiny("nextvit_small", "depths=(1, 2, 5, 1)"),
        "nfnet": tiny("test_nfnet", "**DROP"),
        "pit": tiny("pit_ti_224", "img_size=64, base_dims=[8, 8, 8], depth=[1, 1, 1], **DROP"),
        "pnasnet": tiny("pnasnet5large"),
        "pvt_v2": tiny("pvt_v2_b0", "depths=ONE, **DROP"),
        "qwen3_vit": tiny("qwen3_vit_88m", "**VIT"),
        "rdnet": tiny("rdnet_tiny", "growth_rates=[16] * 7, num_blocks_list=[2] * 7, **DROP"),
        "regnet": tiny("regnety_002", "**DROP"),
        "repghost": tiny("repghostnet_050"),
        "repvit": tiny("repvit_m0_9", "embed_dim=WIDTHS, depth=(2, 2, 2, 2)"),
        "res2net": tiny("res2net50_26w_4s", "layers=(2, 1, 1, 1), channels=WIDTHS, **DROP"),
        "resnest": tiny("resnest14d", "channels=WIDTHS, **DROP"),
        "resnet": tiny("test_resnet", "**DROP"),
        "resnetv2": tiny("resnetv2_50x1_bit", "layers=ONE, channels=(128, 128, 256, 256), **DROP"),
        "rexnet": tiny("rexnet_100", "width_mult=0.5, depth_mult=0.5, **DROP"),
        "selecsls": tiny("selecsls42"),
        "senet": tiny("legacy_seresnet18", "layers=ONE"),
        "sequencer": tiny(
            "sequencer2d_s",
            "layers=ONE, embed_dims=[16, 32, 32, 32], hidden_sizes=[8] * 4, **DROP",
            size=56,
        ),
        "shvit": tiny("shvit_s1", "depth=(1, 1, 1)", size=128),
        "sknet": tiny("skresnet18", "layers=ONE, channels=WIDTHS, **DROP"),
        "starnet": tiny("starnet_s050", "**DROP"),
        "swiftformer": tiny("swiftformer_xs", "layers=(2, 2, 2, 2), embed_dims=WIDTHS, **DROP"),
        "swin_transformer": tiny(
            "swin_tiny_patch4_window7_224", "img_size=64, **SWIN, window_size=4"
        ),
        "swin_transformer_v2": tiny(
            "swinv2_tiny_window8_256", "img_size=64, **SWIN, window_size=4"
        ),
        "swin_transformer_v2_cr": tiny(
            "swinv2_cr_tiny_224", "img_size=(64, 64), **SWIN, window_size=4, **DROP"
        ),
        "tiny_vit": tiny(
            "tiny_vit_5m_224", "embed_dims=WIDTHS, depths=ONE, num_heads=HEADS, **DROP"
        ),
        "tinynext": tiny("tinynext_t", "depths=ONE"),
        "tnt": tiny("tnt_s_patch16_224", "img_size=64, embed_dim=48, depth=2, **DROP"),
        "tresnet": tiny("tresnet_m", "layers=ONE, width_factor=0.5, **DROP"),
        "twins": tiny("twins_svt_small", "embed_dims=WIDTHS, depths=(2, 2, 2, 2), **DROP"),
        "vgg": tiny("vgg11_bn", "model_cfg=[8, 'M', 16, 'M', 16, 16, 'M'], mlp_ratio=0.01"),
        "visformer": tiny("visformer_tiny", "img_size=64, embed_dim=48, depth=(1, 1, 1), **DROP"),
        "vision_transformer": tiny("test_vit", "img_size=64, **DROP"),
        "vision_transformer_hybrid": tiny("vit_tiny_r_s16_p8_224", "**VIT"),
        "vision_transformer_relpos": tiny("test_vit_relpos", "img_size=64, **DROP"),
        "vision_transformer_sam": tiny(
            "samvit_base_patch16_224", "**VIT, global_attn_indexes=[1], window_size=3"
        ),
        "vitamin": tiny("vitamin_small_224", "img_size=64, depth=1, **DROP"),
        "volo": tiny("volo_d1_224", "img_size=64, layers=ONE, embed_dims=(24, 48, 48, 48), **DROP"),
        "vovnet": tiny("ese_vovnet19b_slim_dw", "**DROP"),
        "xception": tiny("legacy_xception"),
        "xception_aligned": tiny("xception41", "block_cfg=lambda blocks: blocks[:4] + blocks[-2:]"),
        "xcit": tiny("xcit_nano_12_p16_224", "**VIT"),
    },
)
