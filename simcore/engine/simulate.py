from simcore.forecasting.simulate import simulate as simulate
