name: regression
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - jupyterlab>=4.2
  - ipywidgets>=8.1
  - numpy>=2.0
  - pandas>=2.2
  - scipy>=1.13
  - matplotlib-base>=3.9
  - seaborn>=0.13
  - scikit-learn>=1.5
