"""Autocast and loss scaling. Without a GPU, torch turns off what is meant for one."""

from tests.conformance.case import floats, using

case = using(x=floats(3, 3), a=floats(3, grad=False))
SCALERS = [
    "torch.amp.GradScaler('cpu', 8.0, 4.0, 0.25, 2, True)",
    "torch.cpu.amp.GradScaler(8.0, 4.0, 0.25, 2, True)",
    "torch.amp.GradScaler('cpu', enabled=False)",
    "torch.cuda.amp.GradScaler(8.0, 4.0, 0.25, 2, True)",
]

CASES = [
    *(
        case(f"""
            block = {call}
            for _ in range(2):
                with block:
                    y = x @ x

            @{call}
            def square(x):
                return x @ x

            y, square(x), square(y), isinstance(block, {call.partition("(")[0]})
        """)
        for call in (
            "torch.autocast('cuda', torch.float16, True, False)",
            "torch.amp.autocast(device_type=x.device.type, enabled=False)",
            "torch.cuda.amp.autocast(True, torch.float16, False)",
            "torch.cpu.amp.autocast(False, torch.bfloat16, False)",
        )
    ),
    case("with torch.autocast('cuda'):\n    y = x * 2\ny"),
    case("with torch.cuda.amp.autocast():\n    y = x * 2\ny"),
    case("with torch.autocast('cpu', torch.bfloat16):\n    y = x * 2\ny", expect="review"),
    case("torch.is_autocast_enabled('cpu'), torch.is_autocast_cpu_enabled()"),
    case("torch.get_autocast_dtype('cpu'), torch.get_autocast_cpu_dtype()"),
    case("torch.amp.is_autocast_available('cuda'), torch.cuda.amp.amp_definitely_not_available()"),
    *(
        case(f"""
            class Square(torch.autograd.Function):
                @staticmethod
                @torch.{forward}
                def forward(ctx, x):
                    ctx.save_for_backward(x)
                    return x * x

                @staticmethod
                @torch.{backward}
                def backward(ctx, grad):
                    return grad * ctx.saved_tensors[0] * 3

            Square.apply(x)
        """)
        for forward, backward in [
            ("cuda.amp.custom_fwd", "cuda.amp.custom_bwd"),
            ("cuda.amp.custom_fwd(cast_inputs=torch.float16)", "cuda.amp.custom_bwd"),
            (
                "amp.custom_fwd(device_type='cuda', cast_inputs=torch.float16)",
                "amp.custom_bwd(device_type='cuda')",
            ),
        ]
    ),
    *(
        case(f"""
            w, scaler, scales = nn.Parameter(x.detach().clone()), {call}, []
            opt = torch.optim.SGD([w], 0.1, 0.9)
            for i, gain in enumerate([1, 2, 3, float('inf') if scaler.is_enabled() else 1, 1, 1]):
                opt.zero_grad()
                scaler.scale((w.t() * a).sum() * gain).backward()
                if i % 2:
                    scaler.unscale_(opt)
                    nn.utils.clip_grad_norm_([w], 0.5)
                scaler.step(opt)
                scaler.update()
                scales.append(scaler.get_scale())
                scaler.load_state_dict(scaler.state_dict())
            assert isinstance(scaler, {call.partition("(")[0]})
            scaler.update(2.0)
            scaler.set_growth_factor(3.0)
            scaler.set_backoff_factor(0.1)
            scaler.set_growth_interval(5)
            options = scaler.get_growth_factor(), scaler.get_backoff_factor()
            w, scales, options, scaler.get_growth_interval(), scaler.state_dict(), scaler.scale([a])
        """)
        for call in SCALERS
    ),
]
